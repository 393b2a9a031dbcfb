#ifndef KERNELCC_TARGET_VULKAN_OPCODES_H
#define KERNELCC_TARGET_VULKAN_OPCODES_H

#include "llvm/IR/Instructions.h"
#include <optional>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.hpp11>

namespace kernelcc {

/// The one SPIR-V instruction that does what \p I does with the same operands,
/// for an arithmetic operation, comparison, cast or select.
std::optional<spv::Op> directOpcode(const llvm::Instruction &I);

std::optional<spv::Op> atomicOpcode(llvm::AtomicRMWInst::BinOp Operation);

/// What stands for an intrinsic or primitive: a core instruction, or OpExtInst
/// with one of GLSL's.
struct CallOpcode {
  spv::Op Op;
  GLSLstd450 Extended = GLSLstd450Bad;
  /// How many of the call's first arguments it takes.
  unsigned Operands = 1;
};
std::optional<CallOpcode> callOpcode(const llvm::CallInst &Call);

} // namespace kernelcc

#endif
