#include "passes/legalize/LegalizeIntegers.h"
#include "passes/legalize/IntegerWords.h"
#include "passes/legalize/Rewriter.h"
#include "passes/legalize/Scalarize.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"
#include <cmath>

// First the operations that have no word-by-word form are rewritten as ones
// that do, still in the illegal types. Then splitIntoWords() changes the types.

using namespace llvm;
using namespace kernelcc;

static unsigned widthOf(const Value *V) {
  return V->getType()->getScalarSizeInBits();
}

static bool isBoolean(const Value *V) {
  return V->getType()->isIntOrIntVectorTy(1);
}

/// Does arithmetic on i1 in i32.
static Value *widenBoolean(IRBuilderBase &B, Instruction &I) {
  auto *Compare = dyn_cast<ICmpInst>(&I);
  bool IsSigned = isa<SIToFPInst>(I) || (Compare && Compare->isSigned());
  auto Wide = [&](unsigned Index) {
    Value *V = I.getOperand(Index);
    return B.CreateIntCast(V, V->getType()->getWithNewBitWidth(32), IsSigned);
  };
  if (isa<FPToUIInst, FPToSIInst>(I) && isBoolean(&I))
    return B.CreateTrunc(
        B.CreateFPToSI(I.getOperand(0), I.getType()->getWithNewBitWidth(32)),
        I.getType());
  if (I.getNumOperands() == 0 || !isBoolean(I.getOperand(0)))
    return nullptr;
  if (isa<UIToFPInst, SIToFPInst>(I))
    return B.CreateSIToFP(Wide(0), I.getType());
  if (!(Compare ? Compare->isRelational()
                : I.isBinaryOp() && !I.isBitwiseLogicOp()))
    return nullptr;
  Value *X = Wide(0), *Y = Wide(1);
  return Compare ? B.CreateICmp(Compare->getPredicate(), X, Y)
                 : B.CreateTrunc(
                       B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), X, Y),
                       I.getType());
}

/// A load or store of a size that memory doesn't have, in sizes that it has.
static Value *splitOddAccess(IRBuilderBase &B, Instruction &Access) {
  Type *Ty = getLoadStoreType(&Access);
  unsigned Bits = Ty->isIntegerTy() ? Ty->getIntegerBitWidth() : 8;
  if (isPowerOf2_32(Bits) && Bits >= 8 && Bits <= 64)
    return nullptr;
  auto *Store = dyn_cast<StoreInst>(&Access);
  unsigned Bytes = divideCeil(Bits, 8);
  Type *Padded = B.getIntNTy(8 * Bytes);
  Value *Whole = Store ? B.CreateZExt(Store->getValueOperand(), Padded)
                       : ConstantInt::get(Padded, 0);
  for (unsigned Offset = 0, Size = 0; Offset < Bytes; Offset += Size) {
    Size = bit_floor(std::min(Bytes - Offset, 8u));
    Type *PieceTy = B.getIntNTy(8 * Size);
    Value *At = B.CreateConstInBoundsGEP1_32(
        B.getInt8Ty(), getLoadStorePointerOperand(&Access), Offset);
    Align Known = commonAlignment(getLoadStoreAlignment(&Access), Offset);
    if (Store) {
      B.CreateAlignedStore(
          B.CreateTrunc(B.CreateLShr(Whole, 8ull * Offset), PieceTy), At, Known,
          Access.isVolatile());
    } else {
      Value *Piece =
          B.CreateAlignedLoad(PieceTy, At, Known, Access.isVolatile());
      Whole = B.CreateOr(
          B.CreateShl(B.CreateZExt(Piece, Padded), 8ull * Offset), Whole);
    }
  }
  return Store ? Whole : B.CreateTrunc(Whole, Ty);
}

/// Between a half or double and an illegal integer, by way of 32-bit words.
static Value *bitCastFloat(IRBuilderBase &B, Value *From, Type *To) {
  if (widthOf(From) == 64) {
    Type *Pair = FixedVectorType::get(B.getInt32Ty(), 2);
    return B.CreateBitCast(B.CreateBitCast(From, Pair), To);
  }
  Type *Pair =
      FixedVectorType::get(To->isIntegerTy() ? From->getType() : To, 2);
  if (!To->isIntegerTy())
    return B.CreateExtractElement(
        B.CreateBitCast(B.CreateZExt(From, B.getInt32Ty()), Pair),
        B.getInt32(0));
  Value *Halves =
      B.CreateInsertElement(Constant::getNullValue(Pair), From, B.getInt32(0));
  return B.CreateTrunc(B.CreateBitCast(Halves, B.getInt32Ty()), To);
}

static Constant *powerOfTwo(Type *Ty, int Exponent) {
  return ConstantFP::get(Ty, std::ldexp(1.0, Exponent));
}

/// Converts the leading bits, and scales. The bits cut off count only as
/// whether any is set, which is all that rounding asks of them.
static Value *wideToFloat(IRBuilderBase &B, Value *X, Type *To,
                          unsigned WordBits) {
  unsigned Bits = widthOf(X);
  if (To->isHalfTy())
    return B.CreateFPTrunc(wideToFloat(B, X, B.getFloatTy(), WordBits), To);
  unsigned KeptBits = To->isDoubleTy() ? 64 : WordBits;
  if (Bits <= KeptBits) { // Both words are exact, so only the sum rounds.
    Value *High = B.CreateTrunc(B.CreateLShr(X, 32), B.getInt32Ty());
    High = B.CreateFMul(B.CreateUIToFP(High, To), powerOfTwo(To, 32));
    return B.CreateFAdd(High,
                        B.CreateUIToFP(B.CreateTrunc(X, B.getInt32Ty()), To));
  }
  Value *Upper =
      B.CreateTrunc(B.CreateLShr(X, KeptBits), B.getIntNTy(Bits - KeptBits));
  Value *Zeros = B.CreateBinaryIntrinsic(Intrinsic::ctlz, Upper, B.getFalse());
  Value *Cut = B.CreateSub(B.getInt32(Bits - KeptBits),
                           B.CreateZExtOrTrunc(Zeros, B.getInt32Ty()));
  Value *WideCut = B.CreateZExt(Cut, X->getType());
  Value *Leading = B.CreateLShr(X, WideCut);
  Value *Inexact = B.CreateICmpNE(B.CreateShl(Leading, WideCut), X);
  Leading = B.CreateTrunc(Leading, B.getIntNTy(KeptBits));
  Leading = B.CreateOr(Leading, B.CreateZExt(Inexact, Leading->getType()));
  Value *Scale = B.CreateBitCast(
      B.CreateShl(B.CreateAdd(Cut, B.getInt32(127)), 23), B.getFloatTy());
  Scale = B.CreateFPExt(Scale, To);
  return B.CreateFMul(B.CreateUIToFP(Leading, To), Scale);
}

/// Takes a word at a time off the top; each subtraction is exact.
static Value *floatToWide(IRBuilderBase &B, Value *X, Type *To,
                          unsigned WordBits) {
  if (X->getType()->isHalfTy())
    X = B.CreateFPExt(X, B.getFloatTy());
  Type *FloatTy = X->getType();
  Value *Result = ConstantInt::get(To, 0);
  for (int At = alignDown(To->getIntegerBitWidth() - 1, WordBits); At >= 0;
       At -= WordBits) {
    Value *Word = B.CreateFPToUI(B.CreateFMul(X, powerOfTwo(FloatTy, -At)),
                                 B.getIntNTy(WordBits));
    Result = B.CreateOr(B.CreateShl(B.CreateZExt(Word, To), At), Result);
    X = B.CreateFSub(X, B.CreateFMul(B.CreateUIToFP(Word, FloatTy),
                                     powerOfTwo(FloatTy, At)));
  }
  return Result;
}

/// Signed conversions work on the magnitude.
static Value *convertWide(IRBuilderBase &B, CastInst &Cast, unsigned WordBits) {
  Value *X = Cast.getOperand(0);
  B.clearFastMathFlags();
  bool FromFloat = X->getType()->isFloatingPointTy();
  auto Convert = FromFloat ? floatToWide : wideToFloat;
  if (isa<UIToFPInst, FPToUIInst>(Cast))
    return Convert(B, X, Cast.getType(), WordBits);
  Value *IsNegative =
      FromFloat ? B.CreateFCmpOLT(X, ConstantFP::getZero(X->getType()))
                : B.CreateIsNeg(X);
  auto ApplySign = [&](Value *V) {
    return B.CreateSelect(
        IsNegative,
        V->getType()->isIntegerTy() ? B.CreateNeg(V) : B.CreateFNeg(V), V);
  };
  return ApplySign(Convert(B, ApplySign(X), Cast.getType(), WordBits));
}

/// A wide division whose operands are known to fit in one word.
static Value *narrowDivision(IRBuilderBase &B, BinaryOperator &I,
                             unsigned WordBits) {
  const DataLayout &DL = I.getDataLayout();
  Type *WordTy = B.getIntNTy(WordBits);
  bool Divides =
      I.getOpcode() == Instruction::UDiv || I.getOpcode() == Instruction::SDiv;
  if (!all_of(I.operands(), [&](Value *V) {
        return computeKnownBits(V, DL).countMaxActiveBits() <= WordBits;
      }))
    return nullptr;
  Value *X = B.CreateTrunc(I.getOperand(0), WordTy),
        *Y = B.CreateTrunc(I.getOperand(1), WordTy);
  return B.CreateZExt(Divides ? B.CreateUDiv(X, Y) : B.CreateURem(X, Y),
                      I.getType());
}

/// Switches on the number of the case, for a condition that isn't one word.
static void numberCases(IRBuilderBase &B, SwitchInst &Switch) {
  Value *Number = B.getInt32(0);
  for (SwitchInst::CaseHandle Case : Switch.cases()) {
    ConstantInt *Own = B.getInt32(Case.getCaseIndex() + 1);
    Number = B.CreateSelect(
        B.CreateICmpEQ(Switch.getCondition(), Case.getCaseValue()), Own,
        Number);
    Case.setValue(Own);
  }
  Switch.setCondition(Number);
}

static Value *rewriteCast(IRBuilderBase &B, CastInst &Cast, LegalWidths Legal) {
  Value *X = Cast.getOperand(0);
  Type *From = X->getType(), *To = Cast.getType();
  const DataLayout &DL = Cast.getDataLayout();
  if (From == To)
    return X;
  bool IsIllegal = Legal.refuses(From) || Legal.refuses(To);
  if (isa<BitCastInst>(Cast) && (IsIllegal || isBoolean(X) || isBoolean(&Cast)))
    return From->isVectorTy() || To->isVectorTy() ? bitCastByLanes(B, X, To)
                                                  : bitCastFloat(B, X, To);
  if (isa<PtrToIntInst>(Cast) && (IsIllegal || isBoolean(&Cast)) &&
      To != DL.getIntPtrType(From))
    return B.CreateZExtOrTrunc(B.CreatePtrToInt(X, DL.getIntPtrType(From)), To);
  if (isa<IntToPtrInst>(Cast) && IsIllegal && From != DL.getIntPtrType(To))
    return B.CreateIntToPtr(B.CreateZExtOrTrunc(X, DL.getIntPtrType(To)), To);
  if ((Legal.needsWords(From) && To->isFloatingPointTy()) ||
      (Legal.needsWords(To) && From->isFloatingPointTy()))
    return convertWide(B, Cast, Legal.widest());
  return nullptr;
}

static Value *rewriteForWords(IRBuilderBase &B, Instruction &I,
                              LegalWidths Legal) {
  if (Value *New = widenBoolean(B, I))
    return New;
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return rewriteCast(B, *Cast, Legal);
  if (isa<LoadInst, StoreInst>(I))
    return splitOddAccess(B, I);
  if (I.isIntDivRem() && Legal.needsWords(I.getType()))
    return narrowDivision(B, cast<BinaryOperator>(I), Legal.widest());
  if (auto *Switch = dyn_cast<SwitchInst>(&I))
    if (Value *On = Switch->getCondition();
        isBoolean(On) || Legal.needsWords(On->getType()))
      numberCases(B, *Switch);
  return nullptr;
}

static bool expandWideDivisions(Function &F, LegalWidths Legal) {
  SmallVector<BinaryOperator *> Divisions;
  for (Instruction &I : instructions(F))
    if (I.isIntDivRem() && Legal.needsWords(I.getType()))
      Divisions.push_back(cast<BinaryOperator>(&I));
  // Last first, so that each splits off only the code up to the next.
  for (BinaryOperator *I : reverse(Divisions))
    if (I->getOpcode() == Instruction::UDiv ||
        I->getOpcode() == Instruction::SDiv)
      expandDivision(I);
    else
      expandRemainder(I);
  return !Divisions.empty();
}

/// Folds the shifts by zero and masks of known bits that splitting leaves.
static void simplify(Function &F) {
  SimplifyQuery Query(F.getDataLayout());
  rewriteInstructions(F, [&](IRBuilderBase &, Instruction &I) -> Value * {
    Value *New =
        I.mayHaveSideEffects() ? nullptr : simplifyInstruction(&I, Query);
    return isa_and_nonnull<ConstantExpr>(New) ? nullptr : New;
  });
  eraseDeadCode(F);
}

PreservedAnalyses LegalizeIntegersPass::run(Function &F,
                                            FunctionAnalysisManager &) {
  LegalWidths Legal{Widths};
  auto Illegal = [&](const Value *V) { return Legal.refuses(V->getType()); };
  auto Touches = [&](const Instruction &I) {
    return Illegal(&I) || any_of(I.operands(), Illegal);
  };
  IntrinsicFilter KeepLegal = [&](const IntrinsicInst &Call) {
    return !Touches(Call) &&
           !(isBoolean(&Call) && isBoolean(Call.getOperand(0))) && Keep(Call);
  };

  bool Changed =
      unfoldConstants(F, [&](Type *Ty) { return Legal.refuses(Ty); });
  Changed |= expandIntrinsics(F, KeepLegal);
  Changed |= scalarizeVectors(F, [&](FixedVectorType *Ty) {
    return Legal.refuses(Ty) ||
           (!VectorLengths.empty() &&
            !is_contained(VectorLengths, Ty->getNumElements()));
  });
  Changed |= rewriteInstructions(F, [&](IRBuilderBase &B, Instruction &I) {
    return rewriteForWords(B, I, Legal);
  });
  Changed |= expandWideDivisions(F, Legal);
  if (!Changed && none_of(instructions(F), Touches))
    return PreservedAnalyses::all();
  expandIntrinsics(F, KeepLegal);
  splitIntoWords(F, Legal);
  simplify(F);
  return PreservedAnalyses::none();
}
