#include "passes/esimd/Builtins.h"
#include "passes/Machine.h"
#include "passes/Primitives.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

/// The identifier of a C function, or of a C++ one in the global namespace.
static StringRef identifier(StringRef Symbol) {
  size_t Length;
  if (Symbol.consume_front("_Z") && !Symbol.consumeInteger(10, Length))
    return Symbol.take_front(Length);
  return Symbol.split('.').first;
}

std::optional<EsimdBuiltin> kernelcc::asEsimdBuiltin(const Value &V) {
  const auto *Call = dyn_cast<CallInst>(&V);
  const auto *F = Call ? Call->getCalledFunction() : dyn_cast<Function>(&V);
  if (!F || !F->isDeclaration())
    return std::nullopt;
  StringRef Name = identifier(F->getName());
  if (!Name.consume_front("__kcc_"))
    return std::nullopt;
  return StringSwitch<std::optional<EsimdBuiltin>>(Name)
      .Case("global_id", EsimdBuiltin::GlobalId)
      .Case("local_id", EsimdBuiltin::LocalId)
      .Case("group_id", EsimdBuiltin::GroupId)
      .Case("global_size", EsimdBuiltin::GlobalSize)
      .Case("local_size", EsimdBuiltin::LocalSize)
      .Case("num_groups", EsimdBuiltin::NumGroups)
      .Case("barrier", EsimdBuiltin::Barrier)
      .Case("fence", EsimdBuiltin::Fence)
      .Case("slm_init", EsimdBuiltin::SlmInit)
      .Case("read_region", EsimdBuiltin::ReadRegion)
      .Case("write_region", EsimdBuiltin::WriteRegion)
      .Case("read_indexed", EsimdBuiltin::ReadIndexed)
      .Case("write_indexed", EsimdBuiltin::WriteIndexed)
      .Case("block_load", EsimdBuiltin::BlockLoad)
      .Case("block_store", EsimdBuiltin::BlockStore)
      .Case("gather", EsimdBuiltin::Gather)
      .Case("scatter", EsimdBuiltin::Scatter)
      .Case("atomic", EsimdBuiltin::Atomic)
      .Case("math", EsimdBuiltin::Math)
      .Case("dpas", EsimdBuiltin::Dpas)
      .Case("load_2d", EsimdBuiltin::Load2D)
      .Case("store_2d", EsimdBuiltin::Store2D)
      .Default(std::nullopt);
}

SmallVector<CallInst *> kernelcc::esimdCalls(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (asEsimdBuiltin(I))
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

void kernelcc::eraseUnusedEsimdBuiltins(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (F.use_empty() && asEsimdBuiltin(F))
      F.eraseFromParent();
}

bool kernelcc::accessesMemory(EsimdBuiltin Builtin) {
  return is_contained({EsimdBuiltin::BlockLoad, EsimdBuiltin::BlockStore,
                       EsimdBuiltin::Gather, EsimdBuiltin::Scatter,
                       EsimdBuiltin::Atomic, EsimdBuiltin::Load2D,
                       EsimdBuiltin::Store2D},
                      Builtin);
}

unsigned kernelcc::accessedSpace(const CallInst &Call) {
  Type *Base = Call.getArgOperand(0)->getType();
  return Base->isPointerTy() ? Base->getPointerAddressSpace() : LocalSpace;
}

unsigned kernelcc::localMemoryBytes(Function &Kernel) {
  unsigned Bytes = 0;
  for (CallInst *Call : esimdCalls(Kernel))
    if (asEsimdBuiltin(*Call) == EsimdBuiltin::SlmInit)
      Bytes = std::max(Bytes, constantOperand(*Call, 0));
  return Bytes;
}

void kernelcc::requireOneWorkItemPerThread(Function &Kernel) {
  LLVMContext &Context = Kernel.getContext();
  Constant *One = ConstantInt::get(Type::getInt32Ty(Context), 1);
  Kernel.setMetadata("intel_reqd_sub_group_size",
                     MDNode::get(Context, ConstantAsMetadata::get(One)));
}
