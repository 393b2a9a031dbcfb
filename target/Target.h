#ifndef KERNELCC_TARGET_TARGET_H
#define KERNELCC_TARGET_TARGET_H

#include "passes/Machine.h"
#include "target/Fields.h"
#include "target/builtins/MathFigures.h"
#include "target/visa/VisaFigures.h"
#include "target/vulkan/VulkanFigures.h"
#include "llvm/ADT/STLExtras.h"

namespace kernelcc {

/// Text from a target file that can only be checked against the passes.
struct TargetText {
  std::string Text;
  std::string Location; ///< file:line:column
};

/// One entry under `pipeline:`.
struct ExtensionPasses {
  TargetText Point;
  std::vector<TargetText> Pipelines;
};

/// One figure under `passes:`.
struct TargetFigure {
  TargetText Pass;
  std::string Name;
  unsigned Value;
};

/// Limits on full unrolling, in LLVM's units of about an instruction.
struct UnrollFigures {
  unsigned Size = 300;
  /// For a loop that indexes a private array, which unrolling may dissolve.
  unsigned ArraySize = 2000;
  /// Iterations, even under `#pragma unroll`.
  unsigned MaxCount = 4096;
};

/// The contents of a target file; docs/target-files.md explains each key.
struct TargetDescription {
  std::string Name;
  std::string Description;
  /// The kind of SPIR-V: "opencl" or "vulkan".
  std::string Environment = "opencl";
  /// The values of --emit that it has, besides "llvm".
  std::vector<std::string> Outputs = {"spirv"};
  unsigned PointerBits = 64;
  Machine Hardware;

  unsigned LocalBytes = 32768;
  unsigned PrivateBytes = 262144; ///< Per work-item.
  unsigned ArgumentBytes = 1024;
  unsigned MaxWorkGroupSize = 256;

  std::vector<std::string> Extensions; ///< cl_khr_fp64 and the like.
  std::vector<std::string> Features;   ///< __opencl_c_images and the like.

  std::string SpirvVersion = "1.2";
  std::vector<std::string> SpirvExtensions;

  UnrollFigures Unroll;
  MathFigures Math;
  VulkanFigures Vulkan;
  VisaFigures Visa;

  std::vector<TargetFigure> Figures;
  std::vector<ExtensionPasses> Pipeline;
  /// The files on disk that it was read from.
  std::vector<std::string> Files;

  bool isVulkan() const { return Environment == "vulkan"; }
  /// Whether it has this OpenCL extension or feature macro.
  bool has(llvm::StringRef Macro) const {
    return llvm::is_contained(Extensions, Macro) ||
           llvm::is_contained(Features, Macro);
  }
  /// Visits every key but `extends`, `passes` and `pipeline`.
  void describe(Fields &F);
};

} // namespace kernelcc

#endif
