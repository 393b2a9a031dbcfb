#include "passes/esimd/Prepare.h"
#include "passes/Diagnostics.h"
#include "passes/Machine.h"
#include "passes/esimd/Builtins.h"
#include "passes/esimd/Expand.h"
#include "passes/esimd/StandardMath.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

using namespace llvm;
using namespace kernelcc;

/// Local memory has no pointer, so to LLVM it is inaccessible memory.
static MemoryEffects effectsOf(EsimdBuiltin Builtin, const Function &F) {
  auto Access = [&](ModRefInfo How) {
    return F.getArg(0)->getType()->isPointerTy()
               ? MemoryEffects::argMemOnly(How)
               : MemoryEffects::inaccessibleMemOnly(How);
  };
  switch (Builtin) {
  case EsimdBuiltin::Barrier:
  case EsimdBuiltin::Fence:
  case EsimdBuiltin::Atomic:
    return MemoryEffects::unknown();
  case EsimdBuiltin::BlockLoad:
  case EsimdBuiltin::Gather:
  case EsimdBuiltin::Load2D:
    return Access(ModRefInfo::Ref);
  case EsimdBuiltin::SlmInit:
  case EsimdBuiltin::BlockStore:
  case EsimdBuiltin::Scatter:
  case EsimdBuiltin::Store2D:
    return Access(ModRefInfo::Mod);
  default:
    return MemoryEffects::none();
  }
}

/// Replaces Clang's attributes, whose `noundef` is untrue of a vector that has
/// lanes yet to be written.
static void describe(EsimdBuiltin Builtin, Function &F) {
  F.setAttributes({});
  F.setMemoryEffects(effectsOf(Builtin, F));
  F.setDoesNotThrow();
  F.setWillReturn();
  if (Builtin == EsimdBuiltin::Barrier)
    F.setConvergent();
  if (accessesMemory(Builtin) && F.getArg(0)->getType()->isPointerTy())
    F.addParamAttr(0, Attribute::NoCapture);
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallInst>(U))
      Call->setAttributes({});
}

/// The one space, global or private, that \p Pointer can point into.
static std::optional<unsigned> tracedSpace(const Value *Pointer) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  for (unsigned Space : {GlobalSpace, PrivateSpace})
    if (all_of(Objects, [&](const Value *Object) {
          return Object->getType()->getPointerAddressSpace() == Space;
        }))
      return Space;
  return std::nullopt;
}

static void narrowPointer(CallInst &Call, unsigned Space) {
  IRBuilder<> B(&Call);
  Function &Generic = *Call.getCalledFunction();
  SmallVector<Type *> Parameters(Generic.getFunctionType()->params());
  Parameters[0] = B.getPtrTy(Space);
  FunctionCallee Narrow = Call.getModule()->getOrInsertFunction(
      (Generic.getName() + ".p" + Twine(Space)).str(),
      FunctionType::get(Call.getType(), Parameters, false),
      Generic.getAttributes());
  cast<Function>(Narrow.getCallee())->setCallingConv(Call.getCallingConv());
  Call.setArgOperand(
      0, B.CreateAddrSpaceCast(Call.getArgOperand(0), Parameters[0]));
  Call.setCalledFunction(Narrow);
}

/// Returns whether a call changed.
static bool resolvePointers(Function &F) {
  bool Changed = false;
  for (CallInst *Call : esimdCalls(F)) {
    EsimdBuiltin Builtin = *asEsimdBuiltin(*Call);
    if (!accessesMemory(Builtin) || accessedSpace(*Call) != GenericSpace)
      continue;
    std::optional<unsigned> Space = tracedSpace(Call->getArgOperand(0));
    if (!Space)
      continue;
    narrowPointer(*Call, *Space);
    Changed = true;
    if (Space == PrivateSpace && (Builtin == EsimdBuiltin::BlockLoad ||
                                  Builtin == EsimdBuiltin::BlockStore))
      replaceEsimdBuiltin(*Call);
  }
  return Changed;
}

static size_t countVariables(Function &F) {
  return count_if(F.getEntryBlock(), IsaPred<AllocaInst>);
}

/// Promoting a view or a closure frees the variables that it pointed to, so
/// this takes a round for each level of their nesting.
static void dissolve(Function &F, FunctionAnalysisManager &FAM) {
  auto Run = [&](auto Pass) { FAM.invalidate(F, Pass.run(F, FAM)); };
  for (bool Changed = true; Changed;) {
    size_t Variables = countVariables(F);
    Run(SROAPass(SROAOptions::ModifyCFG));
    Run(InstSimplifyPass());
    Run(SimplifyCFGPass());
    Changed = resolvePointers(F) || countVariables(F) < Variables;
    FAM.invalidate(F, PreservedAnalyses::none());
    Run(InferAddressSpacesPass(GenericSpace));
  }
}

static SmallVector<unsigned, 4> constantOperands(EsimdBuiltin Builtin) {
  switch (Builtin) {
  case EsimdBuiltin::SlmInit:
    return {0};
  case EsimdBuiltin::ReadRegion:
    return {2, 3, 4};
  case EsimdBuiltin::WriteRegion:
  case EsimdBuiltin::Dpas:
    return {3, 4, 5};
  case EsimdBuiltin::BlockLoad:
  case EsimdBuiltin::BlockStore:
    return {2};
  case EsimdBuiltin::Atomic:
    return {5};
  case EsimdBuiltin::Math:
    return {1};
  case EsimdBuiltin::Load2D:
    return {6, 7, 8, 9};
  case EsimdBuiltin::Store2D:
    return {6, 7};
  default:
    return {};
  }
}

static void check(Function &F) {
  SmallVector<CallInst *> Calls = esimdCalls(F);
  bool HasLocalMemory = any_of(Calls, [](CallInst *Call) {
    return asEsimdBuiltin(*Call) == EsimdBuiltin::SlmInit;
  });
  for (CallInst *Call : Calls) {
    EsimdBuiltin Builtin = *asEsimdBuiltin(*Call);
    if (!all_of(constantOperands(Builtin), [&](unsigned Index) {
          return isa<ConstantInt>(Call->getArgOperand(Index));
        }))
      return reportError(
          *Call,
          Builtin == EsimdBuiltin::SlmInit
              ? "the size given to slm_init must be a constant"
              : "the shape and kind of this operation must be constants");
    if (!HasLocalMemory && accessesMemory(Builtin) &&
        accessedSpace(*Call) == LocalSpace)
      return reportError(*Call, "this kernel accesses shared local memory, but "
                                "never calls slm_init");
  }
}

PreservedAnalyses PrepareEsimdPass::run(Module &M, ModuleAnalysisManager &MAM) {
  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  for (Function &F : M)
    if (std::optional<EsimdBuiltin> Builtin = asEsimdBuiltin(F))
      describe(*Builtin, F);
  for (Function &F : M)
    if (!F.isDeclaration()) {
      dissolve(F, FAM);
      esimd::callMathLibrary(F);
      check(F);
    }
  eraseUnusedEsimdBuiltins(M);
  return PreservedAnalyses::none();
}
