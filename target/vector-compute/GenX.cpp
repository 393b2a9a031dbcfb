#include "target/vector-compute/GenX.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;

Value *genx::call(IRBuilderBase &B, const Twine &Name, Type *Result,
                  ArrayRef<Value *> Operands, ArrayRef<Type *> Overloads) {
  std::string FullName = (Prefix + Name).str();
  raw_string_ostream OS(FullName);
  for (Type *Ty : Overloads) {
    OS << '.';
    if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
      OS << 'v' << Vector->getNumElements();
    OS << (Ty->isFPOrFPVectorTy() ? 'f' : 'i') << Ty->getScalarSizeInBits();
  }
  SmallVector<Type *> Parameters;
  for (Value *Operand : Operands)
    Parameters.push_back(Operand->getType());
  Module &M = *B.GetInsertBlock()->getModule();
  return B.CreateCall(
      M.getOrInsertFunction(FullName,
                            FunctionType::get(Result, Parameters, false)),
      Operands);
}

Value *genx::extents(IRBuilderBase &B, StringRef Name) {
  Type *Ty = FixedVectorType::get(B.getInt32Ty(), 3);
  return call(B, Name, Ty, {}, Ty);
}

/// The operands that describe a region of \p Whole.
static SmallVector<Value *, 8> describe(IRBuilderBase &B, Value *Whole,
                                        const genx::Region &R) {
  Type *Ty = R.Offset->getType()->getWithNewBitWidth(16);
  unsigned ElementBytes = Whole->getType()->getScalarSizeInBits() / 8;
  Value *Bytes = B.CreateMul(B.CreateZExtOrTrunc(R.Offset, Ty),
                             ConstantInt::get(Ty, ElementBytes));
  // The last one promises nothing about where rows end.
  return {B.getInt32(R.RowStride), B.getInt32(R.Width), B.getInt32(R.Stride),
          Bytes, B.getInt32(0)};
}

static const char *kindOf(Value *Vector) {
  return Vector->getType()->isFPOrFPVectorTy() ? "f" : "i";
}

Value *genx::readRegion(IRBuilderBase &B, Value *Whole, unsigned Lanes,
                        const Region &R) {
  SmallVector<Value *, 8> Operands = describe(B, Whole, R);
  Type *Offset = Operands[3]->getType();
  Type *Ty = FixedVectorType::get(Whole->getType()->getScalarType(), Lanes);
  Operands.insert(Operands.begin(), Whole);
  return call(B, Twine("rdregion") + kindOf(Whole), Ty, Operands,
              {Ty, Whole->getType(), Offset});
}

Value *genx::writeRegion(IRBuilderBase &B, Value *Whole, Value *Part,
                         const Region &R) {
  SmallVector<Value *, 8> Operands = describe(B, Whole, R);
  Type *Offset = Operands[3]->getType(), *Ty = Whole->getType();
  Operands.insert(Operands.begin(), {Whole, Part});
  Operands.push_back(B.getTrue());
  return call(B, Twine("wrregion") + kindOf(Whole), Ty, Operands,
              {Ty, Part->getType(), Offset, B.getInt1Ty()});
}

Value *genx::slice(IRBuilderBase &B, Value *Whole, unsigned First,
                   unsigned Lanes) {
  unsigned Present = std::min(Lanes, laneCount(Whole) - First);
  Value *Part = Whole;
  if (Present != laneCount(Whole))
    Part =
        B.CreateShuffleVector(Whole, createSequentialMask(First, Present, 0));
  if (Present == Lanes)
    return Part;
  Type *Ty = FixedVectorType::get(Whole->getType()->getScalarType(), Lanes);
  if (isa<UndefValue>(Part))
    return UndefValue::get(Ty);
  return splice(B, Constant::getNullValue(Ty), 0, Part);
}

Value *genx::splice(IRBuilderBase &B, Value *Whole, unsigned First,
                    Value *Part) {
  unsigned Lanes = std::min(laneCount(Part), laneCount(Whole) - First);
  Part = slice(B, Part, 0, Lanes);
  if (Lanes == laneCount(Whole))
    return Part;
  return writeRegion(B, Whole, Part, {B.getInt32(First), 0, Lanes, 1});
}

Value *genx::asIntegers(IRBuilderBase &B, Value *Vector, unsigned Bits) {
  unsigned Lanes = Vector->getType()->getPrimitiveSizeInBits() / Bits;
  return B.CreateBitCast(Vector,
                         FixedVectorType::get(B.getIntNTy(Bits), Lanes));
}

/// The hardware rounds only floats. Adding 2^52 drops a double's fraction.
static Value *roundDouble(IRBuilderBase &B, EsimdMath Operation, Value *X) {
  IRBuilderBase::FastMathFlagGuard Guard(B);
  B.clearFastMathFlags();
  Type *Ty = X->getType(), *Bits = Ty->getWithNewType(B.getInt64Ty());
  Value *Sign = B.CreateAnd(B.CreateBitCast(X, Bits), uint64_t(1) << 63);
  auto WithSign = [&](Value *V) {
    return B.CreateBitCast(B.CreateOr(B.CreateBitCast(V, Bits), Sign), Ty);
  };
  Value *Size = genx::call(B, "absf", Ty, X, Ty);
  Value *Large = ConstantFP::get(Ty, 0x1p52), *One = ConstantFP::get(Ty, 1);
  Value *Result = B.CreateFSub(B.CreateFAdd(Size, Large), Large);
  if (Operation != EsimdMath::RoundEven) {
    Value *Down = B.CreateSelect(B.CreateFCmpOGT(Result, Size),
                                 B.CreateFSub(Result, One), Result);
    Value *Up = B.CreateSelect(B.CreateFCmpOLT(Result, Size),
                               B.CreateFAdd(Result, One), Result);
    Value *Negative = B.CreateFCmpOLT(X, Constant::getNullValue(Ty));
    Result = B.CreateSelect(Negative, Operation == EsimdMath::Floor ? Up : Down,
                            Operation == EsimdMath::Ceil ? Up : Down);
  }
  return B.CreateSelect(B.CreateFCmpOLT(Size, Large), WithSign(Result), X);
}

Value *genx::math(IRBuilderBase &B, EsimdMath Operation, Value *X) {
  // In the order of EsimdMath.
  static constexpr StringLiteral Names[] = {"inv",  "sqrt", "rsqrt", "exp",
                                            "log",  "sin",  "cos",   "rndd",
                                            "rndu", "rndz", "rnde"};
  Type *Ty = X->getType();
  if (!Ty->getScalarType()->isDoubleTy()) {
    Type *Float = Ty->getWithNewType(B.getFloatTy());
    return B.CreateFPTrunc(call(B, Names[unsigned(Operation)], Float,
                                B.CreateFPExt(X, Float), Float),
                           Ty);
  }
  if (Operation == EsimdMath::Sqrt)
    return call(B, "ieee.sqrt", Ty, X, Ty);
  return Operation >= EsimdMath::Floor ? roundDouble(B, Operation, X) : nullptr;
}
