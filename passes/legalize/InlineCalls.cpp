#include "passes/legalize/InlineCalls.h"
#include "passes/Diagnostics.h"
#include "passes/Limits.h"
#include "passes/Machine.h"
#include "passes/Primitives.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace kernelcc;

namespace {
struct Plan {
  /// Instructions once the callees that will be inlined are.
  uint64_t Size = 0;
  /// The calls among them to functions that stay because of their size.
  uint64_t LargeCalls = 0;
  bool IsLarge = false;
  bool IsPure = true;
  bool Inline = false;
};
using Plans = DenseMap<const Function *, Plan>;
} // namespace

/// Copying a call to a large function saves nothing beside that function's
/// work, and thousands of calls take a register allocator minutes.
static constexpr uint64_t LargeCallSize = 200;

static bool isPlainValue(Type *Ty, const InlineOptions &Options) {
  return Ty->isFPOrFPVectorTy() || Ty->isIntOrIntVectorTy(1) ||
         (Ty->isIntOrIntVectorTy() &&
          is_contained(Options.IntegerWidths, Ty->getScalarSizeInBits()));
}

static bool isTriple(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector && Vector->getNumElements() == 3;
}

static bool isPure(const Instruction &I, const Plans &Known) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    if (std::optional<Primitive> P = asPrimitive(I))
      return uniformityOf(*P) == PrimitiveUniformity::Operands;
    if (!Callee || !Callee->isIntrinsic())
      return Known.contains(Callee) && Known.lookup(Callee).IsPure;
  }
  // With no pointer among its arguments, a function reaches memory that is not
  // its own only through a variable or an integer.
  return !isa<IntToPtrInst>(I) && all_of(I.operands(), [](const Value *V) {
    return !isa<Constant>(V) || !V->getType()->isPointerTy() ||
           isa<Function, ConstantData>(V) ||
           V->getType()->getPointerAddressSpace() == ConstantSpace;
  });
}

static Plan plan(const Function &F, const Plans &Known,
                 const InlineOptions &Options) {
  Plan Result;
  bool HasValueSignature =
      all_of(F.getFunctionType()->subtypes(),
             [&](Type *Ty) { return isPlainValue(Ty, Options); });
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    Plan Callee = Known.lookup(Call ? Call->getCalledFunction() : nullptr);
    Result.Size = SaturatingAdd<uint64_t>(
        Result.Size, Callee.Inline ? Callee.Size : !I.isDebugOrPseudoInst());
    Result.LargeCalls = SaturatingAdd<uint64_t>(
        Result.LargeCalls, Callee.Inline ? Callee.LargeCalls : Callee.IsLarge);
    Result.IsPure = Result.IsPure && isPure(I, Known);
  }
  if (isKernel(F) || F.use_empty())
    return Result;
  uint64_t Growth = SaturatingMultiply<uint64_t>(
      SaturatingMultiplyAdd(Result.LargeCalls, LargeCallSize, Result.Size),
      F.getNumUses() - 1);
  Result.IsLarge = Growth > Options.MaxGrowth;
  bool Must = Options.All || F.arg_size() > limits::Parameters ||
              (Options.NoTriples &&
               any_of(F.getFunctionType()->subtypes(), isTriple)) ||
              (Options.KeepOnlyPure && !(Result.IsPure && HasValueSignature));
  bool Pays = !Options.Minimal && !F.hasFnAttribute(Attribute::NoInline) &&
              (!Result.IsLarge || F.hasFnAttribute(Attribute::AlwaysInline));
  Result.Inline = Must || Pays;
  return Result;
}

/// Inlines the last call of a block first: splitting the block at a call then
/// moves only the instructions up to the next one.
static void inlineInto(Function &F, const Plans &Known) {
  SmallVector<CallBase *> Pending;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Pending.push_back(Call);
  while (!Pending.empty()) {
    CallBase *Call = Pending.pop_back_val();
    if (!Known.lookup(Call->getCalledFunction()).Inline)
      continue;
    InlineFunctionInfo Info;
    InlineResult Outcome =
        InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                       /*InsertLifetime=*/false);
    if (!Outcome.isSuccess())
      return reportError(*Call, Twine("cannot inline this call: ") +
                                    Outcome.getFailureReason());
    append_range(Pending, Info.InlinedCallSites);
  }
}

PreservedAnalyses InlineCallsPass::run(Module &M, ModuleAnalysisManager &MAM) {
  Plans Known;
  SmallVector<Function *> Staying, Inlined;
  CallGraph Graph(M);
  for (auto Group = scc_begin(&Graph); !Group.isAtEnd(); ++Group) {
    Function *F = Group->front()->getFunction();
    if (!F || F->isDeclaration() || Group.hasCycle())
      continue;
    Plan New = plan(*F, Known, Options);
    Known[F] = New;
    (New.Inline ? Inlined : Staying).push_back(F);
  }
  if (Inlined.empty())
    return PreservedAnalyses::all();

  for (Function *F : Staying)
    if (Known[F].Size > limits::Instructions) {
      reportError(*F, "after inlining, '" + sourceName(*F) +
                          "' would have more than the limit of " +
                          Twine(limits::Instructions) + " instructions");
      return PreservedAnalyses::all();
    }
  for (Function *F : Staying)
    inlineInto(*F, Known);

  auto &FAM = MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  for (Function *F : reverse(Inlined))
    if (F->use_empty() && F->hasLocalLinkage()) {
      FAM.clear(*F, F->getName());
      F->eraseFromParent();
    }
  return PreservedAnalyses::none();
}
