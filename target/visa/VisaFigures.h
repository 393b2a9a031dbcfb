#ifndef KERNELCC_TARGET_VISA_VISAFIGURES_H
#define KERNELCC_TARGET_VISA_VISAFIGURES_H

#include "target/Fields.h"
#include "llvm/ADT/STLExtras.h"

namespace kernelcc {

/// The `visa:` section of a target file; docs/intel.md explains each key.
struct VisaFigures {
  std::string Platform;
  unsigned ProductId = 0;
  std::vector<std::string> FinalizerOptions, LargeModeOptions;
  unsigned ReservedRegisters = 0;

  /// "none", "partial" (move, add, shift and convert) or "full".
  std::string Int64 = "none";
  /// Those of the instructions that only some hardware has.
  std::vector<std::string> Instructions;
  unsigned DpasLanes = 0;
  bool FusedThreads = false;

  /// "legacy" or "lsc".
  std::string Messages = "legacy";
  unsigned MessageLanes = 16;
  bool BindingTable = false;
  unsigned ScratchBytes = 0;

  bool LoadsPayload = false;
  unsigned InlineDataBytes = 0;

  bool has(llvm::StringRef Instruction) const;
  bool hasInt64() const { return Int64 != "none"; }
  bool hasFullInt64() const { return Int64 == "full"; }
  bool hasLsc() const { return Messages == "lsc"; }

  void describe(Fields &F);
};

inline bool VisaFigures::has(llvm::StringRef Instruction) const {
  return llvm::is_contained(Instructions, Instruction);
}

inline void VisaFigures::describe(Fields &F) {
  F.word("visa.platform", Platform);
  F.number("visa.product-id", ProductId, {0, 1 << 16});
  F.words("visa.finalizer-options", FinalizerOptions);
  F.words("visa.large-mode-options", LargeModeOptions);
  F.number("visa.reserved-registers", ReservedRegisters, {0, 127});
  F.word("visa.int64", Int64, {"none", "partial", "full"});
  F.words("visa.instructions", Instructions,
          {"add3", "bfn", "block2d", "div", "divm", "integer-mad", "rol",
           "sample_lz"});
  F.number("visa.dpas-lanes", DpasLanes, {0, 16});
  F.flag("visa.fused-threads", FusedThreads);
  F.word("visa.messages", Messages, {"legacy", "lsc"});
  F.number("visa.message-lanes", MessageLanes, {16, 32, true});
  F.flag("visa.binding-table", BindingTable);
  F.number("visa.scratch-bytes", ScratchBytes, {0, 1 << 30});
  F.flag("visa.loads-payload", LoadsPayload);
  F.number("visa.inline-data-bytes", InlineDataBytes, {0, 64});
}

} // namespace kernelcc

#endif
