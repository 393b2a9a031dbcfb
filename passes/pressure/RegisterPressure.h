//===----------------------------------------------------------------------===//
// How many registers are alive at each point of a function.
//
// A uniform value is held once and a divergent one once per lane, so pressure
// is kept as two sums that give the registers for any SIMD width.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_PASSES_PRESSURE_REGISTERPRESSURE_H
#define KERNELCC_PASSES_PRESSURE_REGISTERPRESSURE_H

#include "passes/pressure/Divergence.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/MathExtras.h"
#include <vector>

namespace kernelcc {

/// How work-items are laid over the registers of a hardware thread.
struct LaneLayout {
  unsigned SimdWidth;
  unsigned RegisterBytes;
};

/// The room that some values take, or a change in it.
struct Pressure {
  int64_t UniformBytes = 0;
  int64_t LaneBytes = 0;
  /// Truth values, which have registers of their own.
  int64_t Flags = 0;

  int64_t bytes(LaneLayout Layout) const {
    return UniformBytes + LaneBytes * Layout.SimdWidth;
  }
  int64_t registers(LaneLayout Layout) const {
    return llvm::divideCeilSigned(bytes(Layout), int64_t(Layout.RegisterBytes));
  }

  Pressure operator+(const Pressure &Other) const {
    return {UniformBytes + Other.UniformBytes, LaneBytes + Other.LaneBytes,
            Flags + Other.Flags};
  }
  Pressure operator-() const { return {-UniformBytes, -LaneBytes, -Flags}; }
  Pressure operator-(const Pressure &Other) const { return *this + -Other; }
  Pressure &operator+=(const Pressure &Other) { return *this = *this + Other; }
  Pressure &operator-=(const Pressure &Other) { return *this = *this - Other; }
};

/// The first of the points that need the most registers.
struct PressurePeak {
  Pressure Live;
  /// The point is just before this; null if nothing was looked at.
  const llvm::Instruction *At = nullptr;

  /// Takes \p Other's place if that is higher.
  void raise(const PressurePeak &Other, LaneLayout Layout) {
    if (!At || Other.Live.bytes(Layout) > Live.bytes(Layout))
      *this = Other;
  }
};

/// Where a value is read: a phi reads at the end of the edge's source.
const llvm::BasicBlock *readingBlock(const llvm::Use &U);

/// Liveness within one function; ProgramPressure adds callers and callees.
/// Keeps one sum for each block rather than a set, so memory is linear.
class RegisterPressure {
public:
  RegisterPressure(const llvm::Function &F, const Divergence &Uniformity);

  /// Nothing for constants, which are part of the instruction that uses them.
  Pressure sizeOf(const llvm::Value &V) const;
  bool isDivergent(const llvm::Value &V) const { return Divergent.count(&V); }

  Pressure liveOut(const llvm::BasicBlock &Block) const;
  /// Whether \p V, which \p Block defines or uses, is alive at its end.
  bool outlives(const llvm::Value &V, const llvm::BasicBlock &Block) const {
    return Outliving.contains({&V, &Block});
  }
  /// Whether \p V is alive on entry to \p Block. Walks the value's range.
  bool reaches(const llvm::Value &V, const llvm::BasicBlock &Block) const;

  using Visitor = llvm::function_ref<void(const llvm::Instruction &, Pressure)>;
  /// Gives what is alive just before each instruction but the phis, in order.
  void scan(const llvm::BasicBlock &Block, Visitor Visit) const;
  PressurePeak peak(llvm::ArrayRef<llvm::BasicBlock *> Blocks,
                    LaneLayout Layout) const;
  /// The values alive just before \p At, in the order of their definitions.
  /// Takes as long as the whole analysis.
  std::vector<const llvm::Value *> liveAt(const llvm::Instruction &At) const;

  /// Calls \p Move, which may move the instructions \p Moved and nothing else,
  /// and measures again only the ranges of those and their operands.
  void update(llvm::ArrayRef<llvm::Instruction *> Moved,
              llvm::function_ref<void()> Move);

private:
  struct BlockInfo {
    llvm::SmallVector<unsigned, 2> Predecessors;
    Pressure LiveOut;
    /// The last walk that found its value alive at the start and at the end.
    mutable unsigned InWalk = 0, OutWalk = 0;
  };

  llvm::SmallVector<unsigned> walkRange(const llvm::Value &V) const;
  bool lastWalkLeft(const llvm::BasicBlock &Block) const;
  void account(const llvm::Value &V, bool Add);

  const llvm::Function &F;
  std::vector<BlockInfo> Blocks;
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Numbers;
  llvm::DenseSet<const llvm::Value *> Divergent;
  llvm::DenseSet<std::pair<const llvm::Value *, const llvm::BasicBlock *>>
      Outliving;
  mutable unsigned Walk = 0;
};

class RegisterPressureAnalysis
    : public llvm::AnalysisInfoMixin<RegisterPressureAnalysis> {
public:
  using Result = RegisterPressure;
  Result run(llvm::Function &F, llvm::FunctionAnalysisManager &FAM);

private:
  friend llvm::AnalysisInfoMixin<RegisterPressureAnalysis>;
  static llvm::AnalysisKey Key;
};

} // namespace kernelcc

#endif
