#include "target/Target.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace kernelcc;

static void describeHardware(Fields &F, Machine &M) {
  F.numbers("registers.modes", M.RegisterModes, {8, 1024});
  F.number("registers.bytes", M.RegisterBytes, {4, 256, /*PowerOfTwo=*/true});
  F.number("registers.flags", M.FlagRegisters, {1, 64});
  F.flag("registers.indirect", M.IndirectRegisters);
  F.numbers("simd-widths", M.SimdWidths, {1, 128, /*PowerOfTwo=*/true});
  F.numbers("integer-widths", M.IntegerWidths, {8, 64, /*PowerOfTwo=*/true});
  F.require(is_contained(M.IntegerWidths, 32u), "integer-widths",
            "'integer-widths' must include 32");
  F.numbers("vector-lengths", M.VectorLengths, {2, 1024});
  F.number("memory.access-bytes", M.MaxAccessBytes,
           {4, 256, /*PowerOfTwo=*/true});
}

static void describeMacros(Fields &F, StringRef Key,
                           std::vector<std::string> &Macros, StringRef Prefix) {
  F.words(Key, Macros);
  for (StringRef Macro : Macros)
    F.require(
        Macro.starts_with(Prefix) &&
            all_of(Macro, [](char C) { return isAlnum(C) || C == '_'; }),
        Key, "'" + Macro + "' is not a name that starts with '" + Prefix + "'");
}

void TargetDescription::describe(Fields &F) {
  F.word("name", Name);
  F.word("description", Description);
  F.word("environment", Environment, {"opencl", "vulkan"});
  F.words("outputs", Outputs, {"spirv", "visa", "asm", "zebin"});
  F.require(!Outputs.empty(), "outputs", "a target needs an output");
  F.require(!isVulkan() || Outputs == std::vector<std::string>{"spirv"},
            "outputs", "a Vulkan target's only output is spirv");
  F.number("pointer-bits", PointerBits, {32, 64, /*PowerOfTwo=*/true});
  describeHardware(F, Hardware);
  F.require(isVulkan() || Hardware.IntegerWidths.size() == 4, "integer-widths",
            "an OpenCL target has integers of 8, 16, 32 and 64 bits");

  F.number("memory.local-bytes", LocalBytes, {0, 1u << 24});
  F.number("memory.private-bytes", PrivateBytes, {0, 1u << 28});
  F.number("memory.argument-bytes", ArgumentBytes, {4, 1u << 24});
  F.number("max-work-group-size", MaxWorkGroupSize, {1, 1u << 16});

  describeMacros(F, "extensions", Extensions, "cl_");
  describeMacros(F, "features", Features, "__opencl_c_");

  F.word("spirv.version", SpirvVersion,
         {"1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"});
  describeMacros(F, "spirv.extensions", SpirvExtensions, "SPV_");

  F.number("unroll.size", Unroll.Size, {0, 1u << 16});
  F.number("unroll.array-size", Unroll.ArraySize, {0, 1u << 16});
  F.number("unroll.max-count", Unroll.MaxCount, {1, 1u << 16});
  Math.describe(F);
  if (isVulkan())
    Vulkan.describe(F);
  else
    Visa.describe(F);
}
