#ifndef KERNELCC_PASSES_MEMORY_ELEMENTCHOICE_H
#define KERNELCC_PASSES_MEMORY_ELEMENTCHOICE_H

#include "passes/memory/ElementStorage.h"

namespace llvm {
class LoopInfo;
} // namespace llvm

namespace kernelcc {

/// How often \p I is guessed to run, for each run of its function.
uint64_t loopWeight(const llvm::Instruction &I, const llvm::LoopInfo &Loops);

/// Whether an access only moves bytes from one place to another, so that its
/// type means nothing.
bool onlyCopies(const llvm::Instruction &Access);

/// Picks the element type that makes the accesses to an object cheapest. It is
/// i32, or a type that the program itself uses.
class ElementChoice {
public:
  /// \p IsShared: other work-items may be writing the rest of an element.
  ElementChoice(const llvm::Value &Object, bool IsShared,
                const llvm::DataLayout &DL);

  void add(llvm::Type *Accessed, KnownOffset Known, bool IsStore,
           uint64_t Weight);
  void add(const ObjectAccess &A, uint64_t Weight);

  /// A scalar or vector that \p M has, whose size is a power of two.
  llvm::Type *best(const Machine &M) const;

private:
  struct Demand {
    llvm::Type *Ty;
    KnownOffset Known;
    bool IsStore;
    bool IsAtomic;
    uint64_t Weight;
  };

  std::optional<uint64_t> cost(llvm::Type *Element, const Demand &D) const;

  llvm::Type *Word;
  llvm::Type *Declared = nullptr;
  bool IsShared;
  const llvm::DataLayout &DL;
  llvm::SmallVector<Demand> Demands;
};

} // namespace kernelcc

#endif
