#include "passes/Diagnostics.h"
#include "passes/legalize/Rewriter.h"
#include "target/visa/legalize/Passes.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace kernelcc::visa {

void copyStructArguments(Function &F, const Settings &) {
  if (!isKernel(F))
    return;
  IRBuilder<> B(&*F.getEntryBlock().begin());
  for (Argument &Arg : F.args()) {
    if (!Arg.hasByValAttr() || Arg.use_empty())
      continue;
    unsigned Words =
        divideCeil(Arg.getPassPointeeByValueCopySize(F.getDataLayout()), 4);
    AllocaInst *Copy = B.CreateAlloca(ArrayType::get(B.getInt32Ty(), Words),
                                      nullptr, Arg.getName() + ".copy");
    Copy->setAlignment(std::max(Arg.getParamAlign().valueOrOne(), Align(4)));
    Arg.replaceAllUsesWith(Copy);
    for (unsigned Word : seq(Words))
      B.CreateStore(createInput(B, B.getInt32Ty(), InputKind::Argument,
                                Arg.getArgNo(), 4 * Word),
                    B.CreateConstInBoundsGEP1_32(B.getInt32Ty(), Copy, Word));
  }
}

static Value *readArgument(IRBuilderBase &B, const Argument &Arg) {
  Type *Ty = Arg.getType();
  auto Element = [&](unsigned Index) {
    return createInput(B, Ty->getScalarType(), InputKind::Argument,
                       Arg.getArgNo(), Index * Ty->getScalarSizeInBits() / 8);
  };
  if (!Ty->isVectorTy())
    return Element(0);
  Value *Vector = PoisonValue::get(Ty);
  for (unsigned Index : seq(elementCount(Ty)))
    Vector = B.CreateInsertElement(Vector, Element(Index), Index);
  return Vector;
}

static Value *dimensionOf(IRBuilderBase &B, InputKind Kind,
                          unsigned Dimension) {
  Type *Ty = Kind == InputKind::FirstLocalId ? B.getInt16Ty() : B.getInt32Ty();
  return B.CreateZExt(createInput(B, Ty, Kind, 0, 4 * Dimension),
                      B.getInt32Ty());
}

static Value *narrowId(IRBuilderBase &B, Primitive P,
                       ArrayRef<Value *> Operands) {
  return B.CreateZExt(createPrimitive(B, P, B.getInt16Ty(), Operands),
                      B.getInt32Ty());
}

/// Work-items fill threads in the order of their linear local ids.
static Value *threadOf(IRBuilderBase &B, Value *LinearId) {
  Value *Width = createPrimitive(B, Primitive::MaxSubGroupSize, B.getInt32Ty());
  return B.CreateLShr(
      LinearId, B.CreateBinaryIntrinsic(Intrinsic::cttz, Width, B.getTrue()));
}

/// The linear id of a work-item whose local id is \p Id in each dimension.
static Value *linearId(IRBuilderBase &B, function_ref<Value *(unsigned)> Id) {
  Value *Linear = Id(2);
  for (unsigned Dimension : {1, 0}) {
    Linear =
        B.CreateMul(Linear, dimensionOf(B, InputKind::LocalSize, Dimension));
    Linear = B.CreateAdd(Linear, Id(Dimension));
  }
  return Linear;
}

static Value *lowerWorkItemQuery(IRBuilderBase &B, CallInst &Call,
                                 Primitive P) {
  auto Input = [&](InputKind Kind) {
    return dimensionOf(B, Kind, constantOperand(Call, 0));
  };
  switch (P) {
  case Primitive::GlobalId: {
    Value *Group = Input(InputKind::GroupId);
    Value *First = B.CreateMul(Group, Input(InputKind::EnqueuedLocalSize));
    First = B.CreateAdd(First, Input(InputKind::GlobalOffset));
    return B.CreateAdd(First,
                       narrowId(B, Primitive::LocalId, Call.getArgOperand(0)));
  }
  case Primitive::LocalId:
  case Primitive::SubGroupLocalId:
    if (Call.getType()->isIntegerTy(16))
      return nullptr;
    return narrowId(B, P, SmallVector<Value *, 1>(Call.args()));
  case Primitive::GroupId:
    return Input(InputKind::GroupId);
  case Primitive::GlobalSize:
    return Input(InputKind::GlobalSize);
  case Primitive::LocalSize:
    return Input(InputKind::LocalSize);
  case Primitive::EnqueuedLocalSize:
    return Input(InputKind::EnqueuedLocalSize);
  case Primitive::NumGroups:
    return Input(InputKind::NumGroups);
  case Primitive::GlobalOffset:
    return Input(InputKind::GlobalOffset);
  case Primitive::WorkDim:
    return dimensionOf(B, InputKind::WorkDim, 0);
  case Primitive::SubGroupId:
    return threadOf(B, linearId(B, [&](unsigned Dimension) {
                      return dimensionOf(B, InputKind::FirstLocalId, Dimension);
                    }));
  case Primitive::NumSubGroups: {
    Value *Last = linearId(B, [&](unsigned Dimension) {
      return B.CreateSub(dimensionOf(B, InputKind::LocalSize, Dimension),
                         B.getInt32(1));
    });
    return B.CreateAdd(threadOf(B, Last), B.getInt32(1));
  }
  default:
    return nullptr;
  }
}

/// The integers that \p Coordinates were converted from, or null.
static Value *integerCoordinates(IRBuilderBase &B, Value *Coordinates,
                                 unsigned Count) {
  Value *Integers =
      Constant::getNullValue(FixedVectorType::get(B.getInt32Ty(), 4));
  for (unsigned Index : seq(Count)) {
    Value *Coordinate = findScalarElement(Coordinates, Index),
          *Integer = nullptr;
    const APFloat *Fixed = nullptr;
    if (Coordinate && match(Coordinate, m_APFloat(Fixed)) && Fixed->isInteger())
      Integer = B.CreateFPToSI(Coordinate, B.getInt32Ty());
    else if (Coordinate && match(Coordinate, m_SIToFP(m_Value(Integer))))
      Integer = B.CreateSExtOrTrunc(Integer, B.getInt32Ty());
    else if (Coordinate && match(Coordinate, m_UIToFP(m_Value(Integer))))
      Integer = B.CreateZExtOrTrunc(Integer, B.getInt32Ty());
    else
      return nullptr;
    Integers = B.CreateInsertElement(Integers, Integer, Index);
  }
  return Integers;
}

/// The sampler rounds a coordinate just below 0 up to the first texel, where
/// CLK_ADDRESS_CLAMP should give the border.
static void snapCoordinates(IRBuilderBase &B, CallInst &Sample,
                            Value *Applies) {
  Value *Coordinates = Sample.getArgOperand(2);
  for (unsigned Index :
       seq(ImageType(Sample.getArgOperand(0)->getType()).dimensions())) {
    Value *Given = B.CreateExtractElement(Coordinates, Index);
    Value *IsBelow =
        B.CreateFCmpOLT(Given, ConstantFP::getZero(B.getFloatTy()));
    Value *Snapped = B.CreateSelect(B.CreateAnd(IsBelow, Applies),
                                    ConstantFP::get(B.getFloatTy(), -1), Given);
    Coordinates = B.CreateInsertElement(Coordinates, Snapped, Index);
  }
  Sample.setArgOperand(2, Coordinates);
}

static Value *lowerSample(IRBuilderBase &B, CallInst &Call) {
  Value *Image = Call.getArgOperand(0), *Sampler = Call.getArgOperand(1);
  ImageType Type(Image->getType());
  Value *Integers =
      integerCoordinates(B, Call.getArgOperand(2), Type.coordinates());
  if (auto *Arg = dyn_cast<Argument>(Sampler); Arg && !Integers)
    snapCoordinates(
        B, Call,
        B.CreateIsNotNull(createInput(B, B.getInt32Ty(), InputKind::SamplerSnap,
                                      Arg->getArgNo())));
  if (asPrimitive(*Sampler) != Primitive::LiteralSampler)
    return nullptr;
  unsigned Mode = constantOperand(*cast<CallInst>(Sampler), 0) &
                  (SamplerNormalized | SamplerAddressing | SamplerLinear);
  if (Mode == SamplerAddressClamp && !Integers)
    snapCoordinates(B, Call, B.getTrue());
  if (Mode != SamplerAddressNone || !Integers || Type.IsArray)
    return nullptr;
  return createPrimitive(B, Primitive::ImageRead, Call.getType(),
                         {Image, Integers, Call.getArgOperand(3)});
}

static Value *lowerImageQuery(IRBuilderBase &B, CallInst &Call) {
  auto *Image = dyn_cast<Argument>(Call.getArgOperand(0));
  auto Kind = static_cast<InputKind>(
      static_cast<unsigned>(InputKind::ImageWidth) + constantOperand(Call, 1));
  return Image ? createInput(B, B.getInt32Ty(), Kind, Image->getArgNo())
               : nullptr;
}

void lowerInputs(Function &F, const Settings &) {
  IRBuilder<> Entry(&*F.getEntryBlock().begin());
  for (Argument &Arg : F.args())
    if (Type *Ty = Arg.getType();
        isKernel(F) && !Arg.use_empty() &&
        (Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()))
      Arg.replaceAllUsesWith(readArgument(Entry, Arg));

  rewriteInstructions(F, [](IRBuilderBase &B, Instruction &I) -> Value * {
    std::optional<Primitive> P = asPrimitive(I);
    if (P == Primitive::ImageSample)
      return lowerSample(B, cast<CallInst>(I));
    if (P == Primitive::ImageQuery)
      return lowerImageQuery(B, cast<CallInst>(I));
    return P ? lowerWorkItemQuery(B, cast<CallInst>(I), *P) : nullptr;
  });
}

} // namespace kernelcc::visa
