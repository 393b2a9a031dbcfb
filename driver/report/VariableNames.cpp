#include "driver/report/VariableNames.h"
#include "passes/Diagnostics.h"
#include "passes/Primitives.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace kernelcc;

void VariableNames::note(const Value &Source, const Value &Address) {
  const auto *I = dyn_cast<Instruction>(&Source);
  const auto *Variable = dyn_cast<AllocaInst>(getUnderlyingObject(&Address));
  if (!I || !I->getDebugLoc() || !Variable)
    return;
  std::string Name = sourceName(*Variable);
  // Clang's own variables.
  if (is_contained(ArrayRef<StringRef>{"", "retval", "tmp", "ref", "agg"},
                   Name))
    return;
  auto Entry = Assigned.try_emplace(spotOf(*I->getDebugLoc()), Name).first;
  if (Entry->second != Name)
    Entry->second.clear();
}

void VariableNames::read(const Module &M) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Store = dyn_cast<StoreInst>(&I))
        note(*Store->getValueOperand(), *Store->getPointerOperand());
      else if (isa<CallInst>(I) && !isa<IntrinsicInst>(I) &&
               I.getType()->isVoidTy())
        // A built-in function may give its result through a pointer.
        for (const Value *Argument : I.operand_values())
          note(I, *Argument);
}

/// Empty if \p V itself is not known to be a variable.
std::string VariableNames::own(const Value &V) const {
  if (isa<Argument, PHINode, AllocaInst>(V) ||
      asPrimitive(V) == Primitive::VisaInput)
    return sourceName(V);
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I || !I->getDebugLoc())
    return "";
  auto Found = Assigned.find(spotOf(*I->getDebugLoc()));
  return Found == Assigned.end() ? "" : Found->second;
}

std::string VariableNames::of(const Value &V) const {
  // A lane or a merge of a variable is still that variable.
  constexpr size_t MaxSearched = 16;
  SmallVector<const Value *> Alike = {&V};
  for (size_t Next = 0; Next < std::min(Alike.size(), MaxSearched); ++Next) {
    if (std::string Name = own(*Alike[Next]); !Name.empty())
      return Name;
    if (const auto *Phi = dyn_cast<PHINode>(Alike[Next]))
      append_range(Alike, Phi->operand_values());
    else if (isa<ExtractElementInst, BitCastInst>(Alike[Next]))
      Alike.push_back(cast<Instruction>(Alike[Next])->getOperand(0));
  }
  const auto *I = dyn_cast<Instruction>(&V);
  if (!I)
    return "(argument)";
  StringRef Operation = I->getOpcodeName();
  if (asPrimitive(*I) || isa<IntrinsicInst>(I))
    Operation = cast<CallInst>(I)
                    ->getCalledFunction()
                    ->getName()
                    .split('.')
                    .second.rsplit('.')
                    .first;
  return ("(" + Operation + ")").str();
}
