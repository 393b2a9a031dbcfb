// Just enough of a SPIR-V reader to learn a module's interface.

#ifndef KERNELCC_RUNNER_SPIRVMODULE_H
#define KERNELCC_RUNNER_SPIRVMODULE_H

#include "runner/Executor.h"
#include "runner/Numbers.h"
#include <map>
#include <spirv/unified1/spirv.hpp11>

namespace kernelcc::runner {

class SpirvInstruction {
public:
  explicit SpirvInstruction(llvm::ArrayRef<uint32_t> Words) : Words(Words) {}

  spv::Op opcode() const { return spv::Op(Words.front() & spv::OpCodeMask); }
  llvm::ArrayRef<uint32_t> words() const { return Words; }
  /// Operands include the result and its type.
  size_t size() const { return Words.size() - 1; }
  /// 0, which is no id, if the instruction is too short.
  uint32_t operator[](size_t Index) const {
    return Index < size() ? Words[Index + 1] : 0;
  }
  /// The literal string that starts at an operand.
  llvm::StringRef text(size_t Index) const;

private:
  llvm::ArrayRef<uint32_t> Words;
};

/// Queries about an id that the module doesn't define have empty answers.
class SpirvModule {
public:
  static bool hasMagic(llvm::StringRef Contents);
  static llvm::Expected<SpirvModule> parse(llvm::StringRef Contents);

  SpirvModule(SpirvModule &&) = default;

  llvm::ArrayRef<uint32_t> words() const { return Words; }
  llvm::ArrayRef<SpirvInstruction> instructions() const { return Instructions; }
  auto instructions(spv::Op Opcode) const {
    return llvm::make_filter_range(
        instructions(),
        [Opcode](SpirvInstruction I) { return I.opcode() == Opcode; });
  }
  /// The 6 of SPIR-V 1.6.
  unsigned minorVersion() const { return Words[1] >> 8 & 0xFF; }
  bool declares(spv::Capability Capability) const;

  /// Finds a type, constant, variable, string or imported instruction set.
  /// Gives OpNop for other ids.
  SpirvInstruction definition(uint32_t Id) const;
  /// The low word of a constant.
  uint32_t constant(uint32_t Id) const { return definition(Id)[2]; }
  llvm::StringRef name(uint32_t Id) const;
  /// The first operand of each such decoration of Id; 0 if it has none.
  llvm::SmallVector<uint32_t, 2> decorations(uint32_t Id,
                                             spv::Decoration Kind) const;
  /// Whether any id has this decoration with this operand.
  bool hasDecoration(spv::Decoration Kind, uint32_t Operand) const;
  std::optional<NumberType> numberType(uint32_t Type) const;
  /// The shape of an OpTypeImage.
  std::optional<ImageShape> imageShape(uint32_t Type) const;
  /// An entry point's work-group size, if an execution mode fixes it.
  std::optional<Range> localSize(uint32_t Function) const;

  /// The module without its reflection and other non-semantic instructions.
  std::vector<uint32_t> withoutNonSemantic() const;

private:
  SpirvModule() = default;
  void index(SpirvInstruction I);

  std::vector<uint32_t> Words;
  std::vector<SpirvInstruction> Instructions;
  std::map<uint32_t, SpirvInstruction> Definitions;
  std::map<uint32_t, llvm::StringRef> Names;
  std::map<uint32_t, SpirvInstruction> LocalSizes;
  std::multimap<uint32_t, SpirvInstruction> Decorations;
};

} // namespace kernelcc::runner

#endif
