//===----------------------------------------------------------------------===//
// The sizes past which a program is refused; see docs/limits.md.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_LIMITS_H
#define KERNELCC_PASSES_LIMITS_H

#include <cstddef>

namespace kernelcc::limits {

inline constexpr unsigned SourceBytes = 256u << 20;
inline constexpr unsigned Tokens = 5'000'000;
inline constexpr unsigned MadeTokenBytes = 256u << 10, Inclusions = 100'000;
inline constexpr unsigned KernelNameBytes = 16'384, FormatBytes = 32'768;
inline constexpr unsigned Instructions = 4'000'000;

/// SPIR-V's universal limits.
inline constexpr unsigned Parameters = 255, SwitchCases = 16'383;
inline constexpr unsigned StructMembers = 16'383, StructDepth = 255;

/// Past these a program still compiles, with less optimisation: see
/// passes/growth/.
inline constexpr unsigned OptimizedLoopDepth = 12, OptimizedLoopBlocks = 500;
inline constexpr unsigned SearchedBlocks = 2000, SearchedInstructions = 15'000;
inline constexpr unsigned OptimizedLoops = 400, OptimizedShortLoops = 1500;
inline constexpr unsigned ShortLoopIterations = 256;
inline constexpr unsigned VectorizedAccesses = 1024, CombinedTests = 1024;
inline constexpr unsigned UnrolledInstructions = 500'000;
/// A thread wider than a message has most instructions twice, and the time of
/// Intel's finalizer grows with the square of their number.
inline constexpr unsigned WideThreadInstructions = 10'000;

/// The stack that a compilation runs on, and the part that parsing may take.
/// Clang recurses over the same nesting later, in larger frames.
inline constexpr size_t StackBytes = 512u << 20, ParserStackBytes = 32u << 20;

} // namespace kernelcc::limits

#endif
