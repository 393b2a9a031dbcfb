#include "passes/control-flow/Constructs.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace kernelcc;

static constexpr StringLiteral HeaderRole = "kcc.header";
static constexpr StringLiteral MergeRole = "kcc.merge";
static constexpr StringLiteral ContinueRole = "kcc.continue";

void kernelcc::recordConstructs(const Constructs &All) {
  for (const auto &[Header, Parts] : All) {
    MDNode *Identity = MDNode::getDistinct(Header->getContext(), {});
    Header->getTerminator()->setMetadata(HeaderRole, Identity);
    Parts.Merge->getTerminator()->setMetadata(MergeRole, Identity);
    if (Parts.Continue)
      Parts.Continue->getTerminator()->setMetadata(ContinueRole, Identity);
  }
}

Constructs kernelcc::readConstructs(Function &F) {
  DenseMap<MDNode *, Construct> Parts;
  for (BasicBlock &Block : F) {
    if (MDNode *Identity = Block.getTerminator()->getMetadata(MergeRole))
      Parts[Identity].Merge = &Block;
    if (MDNode *Identity = Block.getTerminator()->getMetadata(ContinueRole))
      Parts[Identity].Continue = &Block;
  }
  Constructs All;
  for (BasicBlock &Block : F)
    if (MDNode *Identity = Block.getTerminator()->getMetadata(HeaderRole))
      All[&Block] = Parts.lookup(Identity);
  return All;
}
