#include "target/spirv/Translate.h"
#include "target/Tools.h"
#include "target/spirv/RepairModule.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// Each name would be an OpName. Hosts ask for those of kernels' arguments.
static void dropLocalNames(Function &F) {
  for (BasicBlock &Block : F) {
    Block.setName("");
    for (Instruction &I : Block)
      I.setName("");
  }
}

static std::vector<std::string>
translatorOptions(const TargetDescription &T, const CodeGenOptions &Options) {
  std::string Extensions = "--spirv-ext=-all";
  for (const std::string &Name : T.SpirvExtensions)
    Extensions.append(",+").append(Name);
  if (Options.Esimd)
    Extensions += ",+SPV_INTEL_vector_compute";
  std::vector<std::string> Words = {"--spirv-max-version=" + T.SpirvVersion,
                                    Extensions};
  if (Options.Esimd)
    Words.emplace_back("--spirv-allow-unknown-intrinsics=llvm.genx.");
  if (Options.KernelArgInfo)
    Words.emplace_back(
        "--preserve-ocl-kernel-arg-type-metadata-through-string");
  return Words;
}

Expected<BackendOutput>
kernelcc::translateToSpirv(Module &M, const TargetDescription &T,
                           const CodeGenOptions &Options) {
  // The vector compiler's reader aborts on the translator's DebugSource.
  if (Options.DebugInfo && !Options.Esimd) {
    // The translator's descriptions of types and variables are often invalid.
    stripNonLineTableDebugInfo(M);
  } else {
    StripDebugInfo(M);
    for_each(M, dropLocalNames);
  }
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  BackendOutput Result;
  if (Error E = convertWithTool(Translator, translatorOptions(T, Options),
                                Bitcode, Options.Verbose)
                    .moveInto(Result.Bytes))
    return E;
  Result.Bytes = repairModule(Result.Bytes);
  return Result;
}
