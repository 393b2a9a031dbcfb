#include "target/vector-compute/AdaptForGenX.h"
#include "passes/Primitives.h"
#include "passes/legalize/Rewriter.h"
#include "target/vector-compute/GenX.h"
#include "llvm/Analysis/TargetFolder.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace kernelcc;

static std::optional<EsimdMath> asMath(Intrinsic::ID Id) {
  switch (Id) {
  case Intrinsic::sqrt:
    return EsimdMath::Sqrt;
  case Intrinsic::exp2:
    return EsimdMath::Exp2;
  case Intrinsic::log2:
    return EsimdMath::Log2;
  case Intrinsic::sin:
    return EsimdMath::Sin;
  case Intrinsic::cos:
    return EsimdMath::Cos;
  case Intrinsic::floor:
    return EsimdMath::Floor;
  case Intrinsic::ceil:
    return EsimdMath::Ceil;
  case Intrinsic::trunc:
    return EsimdMath::Trunc;
  case Intrinsic::roundeven:
    return EsimdMath::RoundEven;
  default:
    return std::nullopt;
  }
}

bool kernelcc::hasGenXForm(const IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::fabs:
  case Intrinsic::minnum:
  case Intrinsic::maxnum:
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return true;
  case Intrinsic::ctpop:
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return Call.getType()->isIntOrIntVectorTy(32);
  default:
    return asMath(Call.getIntrinsicID()) ||
           isa<MemIntrinsic, DbgInfoIntrinsic>(Call);
  }
}

/// Cuts a fused multiply-add into the lengths that OpenCL has.
static Value *splitFma(IRBuilderBase &B, IntrinsicInst &Call) {
  constexpr unsigned MaxLanes = 16;
  if (!Call.getType()->isVectorTy())
    return nullptr;
  unsigned Total = laneCount(&Call);
  if (Total > 1 && Total <= MaxLanes && isPowerOf2_32(Total))
    return nullptr;
  Value *Result = UndefValue::get(Call.getType());
  for (unsigned First = 0; First < Total; First += MaxLanes) {
    unsigned Lanes = std::clamp(bit_ceil(Total - First), 2u, MaxLanes);
    SmallVector<Value *, 3> Operands;
    for (Value *Operand : Call.args())
      Operands.push_back(genx::slice(B, Operand, First, Lanes));
    Result = genx::splice(
        B, Result, First,
        B.CreateIntrinsic(Intrinsic::fma, Operands[0]->getType(), Operands));
  }
  return Result;
}

/// The primitives that the maths library uses.
static Value *adaptPrimitive(IRBuilderBase &B, Instruction &I, Primitive P) {
  auto Math = [&](EsimdMath Operation) {
    return genx::math(B, Operation, I.getOperand(0));
  };
  switch (P) {
  case Primitive::HardwareDivide:
    return B.CreateFDiv(I.getOperand(0), I.getOperand(1));
  case Primitive::HardwareReciprocal:
    return Math(EsimdMath::Inv);
  case Primitive::HardwareSqrt:
    return Math(EsimdMath::Sqrt);
  case Primitive::HardwareRsqrt:
    return Math(EsimdMath::Rsqrt);
  case Primitive::HardwareExp2:
    return Math(EsimdMath::Exp2);
  case Primitive::HardwareLog2:
    return Math(EsimdMath::Log2);
  case Primitive::HardwareSin:
    return Math(EsimdMath::Sin);
  case Primitive::HardwareCos:
    return Math(EsimdMath::Cos);
  case Primitive::MulHighUnsigned: {
    Value *X = B.CreateZExt(I.getOperand(0), B.getInt64Ty());
    Value *Product =
        B.CreateMul(X, B.CreateZExt(I.getOperand(1), X->getType()));
    return B.CreateTrunc(B.CreateLShr(Product, 32), I.getType());
  }
  default:
    return nullptr;
  }
}

static Value *adapt(IRBuilderBase &B, Instruction &I) {
  if (std::optional<Primitive> P = asPrimitive(I))
    return adaptPrimitive(B, I, *P);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call || !hasGenXForm(*Call))
    return nullptr;
  Type *Ty = I.getType();
  Value *X = I.getOperand(0);
  if (std::optional<EsimdMath> Operation = asMath(Call->getIntrinsicID()))
    return genx::math(B, *Operation, X);
  switch (Call->getIntrinsicID()) {
  case Intrinsic::fabs:
    return genx::call(B, "absf", Ty, X, Ty);
  case Intrinsic::minnum:
    return genx::call(B, "fmin", Ty, {X, I.getOperand(1)}, {Ty, Ty});
  case Intrinsic::maxnum:
    return genx::call(B, "fmax", Ty, {X, I.getOperand(1)}, {Ty, Ty});
  case Intrinsic::fma:
    return splitFma(B, *Call);
  case Intrinsic::fmuladd:
    return B.CreateIntrinsic(Intrinsic::fma, Ty,
                             SmallVector<Value *>(Call->args()));
  case Intrinsic::ctpop:
    return genx::call(B, "cbit", Ty, X, {Ty, Ty});
  case Intrinsic::ctlz:
    return genx::call(B, "lzd", Ty, X, Ty);
  case Intrinsic::cttz: {
    Value *Less = B.CreateSub(X, ConstantInt::get(Ty, 1));
    return genx::call(B, "cbit", Ty, B.CreateAnd(Less, B.CreateNot(X)),
                      {Ty, Ty});
  }
  default:
    return nullptr;
  }
}

/// Says whether the call is now needless.
static bool expandAsLoop(MemIntrinsic &Call, const TargetTransformInfo &TTI) {
  if (auto *Move = dyn_cast<MemMoveInst>(&Call))
    return expandMemMoveAsLoop(Move, TTI);
  if (auto *Copy = dyn_cast<MemCpyInst>(&Call))
    expandMemCpyAsLoop(Copy, TTI);
  else
    expandMemSetAsLoop(cast<MemSetInst>(&Call));
  return true;
}

static bool isWideConstant(const Value *V) {
  auto *C = dyn_cast<ConstantDataVector>(V);
  return C && C->getElementType()->isIntegerTy(64) && !C->isSplat() &&
         !all_of(seq(C->getNumElements()), [&](unsigned Lane) {
           return isInt<32>(C->getElementAsInteger(Lane));
         });
}

/// Older drivers compute a constant progression of 64-bit lanes in 32 bits. So
/// they get its words, mixed with a zero that they can't fold away.
static void hideWideConstants(Function &F) {
  IRBuilder<TargetFolder> B(F.getContext(), TargetFolder(F.getDataLayout()));
  B.SetInsertPointPastAllocas(&F);
  SmallVector<Use *> Uses;
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands())
      if (isWideConstant(Operand))
        Uses.push_back(&Operand);
  if (Uses.empty())
    return;
  Value *Size =
      B.CreateExtractElement(genx::extents(B, "local.size"), uint64_t(0));
  Value *Zero = B.CreateLShr(Size, 31);
  DenseMap<Value *, Value *> Hidden;
  for (Use *Operand : Uses) {
    Value *Wide = *Operand, *&Copy = Hidden[Wide];
    if (!Copy) {
      Value *Zeros = B.CreateVectorSplat(laneCount(Wide), Zero);
      auto Half = [&](unsigned Shift) {
        Value *Words =
            B.CreateTrunc(B.CreateLShr(Wide, Shift), Zeros->getType());
        return B.CreateZExt(B.CreateOr(Zeros, Words), Wide->getType());
      };
      Value *Low = Half(0);
      Copy = B.CreateOr(Low, B.CreateShl(Half(32), 32));
    }
    Operand->set(Copy);
  }
}

PreservedAnalyses AdaptForGenXPass::run(Function &F,
                                        FunctionAnalysisManager &FAM) {
  SmallVector<MemIntrinsic *> Copies;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<MemIntrinsic>(&I))
      Copies.push_back(Call);
  for (MemIntrinsic *Call : Copies)
    if (expandAsLoop(*Call, FAM.getResult<TargetIRAnalysis>(F)))
      Call->eraseFromParent();
  rewriteInstructions(F, adapt);
  hideWideConstants(F);
  return PreservedAnalyses::none();
}
