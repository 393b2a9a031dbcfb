#include "target/vulkan/LowerInterface.h"
#include "passes/Primitives.h"
#include "passes/memory/Repack.h"
#include "target/vulkan/Objects.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace kernelcc;

/// Bits of a sampler's CLK_ mask.
static constexpr unsigned NormalizedCoordinates = 0x1, LinearFilter = 0x20;

static Value *query(IRBuilderBase &B, Primitive P, ArrayRef<Value *> Operands) {
  return createPrimitive(B, P, B.getInt32Ty(), Operands);
}

static Value *argumentWord(IRBuilderBase &B, Argument &Arg, unsigned Word) {
  return query(B, Primitive::ArgumentWord,
               {B.getInt32(Arg.getArgNo()), B.getInt32(Word)});
}

static void readFromWords(Argument &Arg) {
  Function &F = *Arg.getParent();
  IRBuilder<> B(&*F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  const DataLayout &DL = F.getDataLayout();
  ByteImage Bytes(B, DL);
  for (unsigned Word = 0; 4 * Word < DL.getTypeStoreSize(Arg.getType()); ++Word)
    Bytes.place(argumentWord(B, Arg, Word), 4 * Word);
  Arg.replaceAllUsesWith(Bytes.read(Arg.getType(), 0));
}

static Value *lowerArgumentLoad(IRBuilderBase &B, LoadInst &Load) {
  std::optional<ElementAccess> Access = asElementAccess(Load);
  auto *Arg = Access ? dyn_cast<Argument>(Access->Object) : nullptr;
  if (!Arg || !Arg->hasByValAttr())
    return nullptr;
  uint64_t Word = cast<ConstantInt>(Access->Index)->getZExtValue();
  if (4 * Word >= Arg->getPassPointeeByValueCopySize(Load.getDataLayout()))
    return PoisonValue::get(Load.getType());
  return argumentWord(B, *Arg, Word);
}

static Value *lowerWorkItemQuery(IRBuilderBase &B, CallInst &Call,
                                 Primitive P) {
  auto Sum = [&](Primitive Within, Primitive Start) {
    Value *Id = query(B, Within, Call.getArgOperand(0));
    return B.CreateAdd(Id, query(B, Start, Call.getArgOperand(0)));
  };
  auto Extent = [&](std::optional<GroupSize> Size) {
    return Size ? B.getInt32((*Size)[constantOperand(Call, 0)]) : nullptr;
  };
  switch (P) {
  case Primitive::GlobalId:
    return Sum(Primitive::RegionItemId, Primitive::RegionOffset);
  case Primitive::GroupId:
    return Sum(Primitive::RegionGroupId, Primitive::RegionGroupOffset);
  case Primitive::LocalSize:
    return Extent(fixedGroupSize(*Call.getFunction()));
  case Primitive::EnqueuedLocalSize:
    return Extent(requiredGroupSize(*Call.getFunction()));
  default:
    return nullptr;
  }
}

/// Scales the coordinates of \p Sample to [0, 1], if \p Mask says they aren't.
static void normalizeCoordinates(CallInst &Sample, Value *Mask) {
  IRBuilder<> B(&Sample);
  auto Has = [&](unsigned Bit) {
    return B.CreateIsNotNull(B.CreateAnd(Mask, Bit));
  };
  Value *Image = Sample.getArgOperand(0), *Given = Sample.getArgOperand(2);
  Value *Scaled = Given, *IsLinear = Has(LinearFilter);
  for (unsigned Axis : seq(ImageShape::of(Image->getType())->Dimensions)) {
    Value *At = B.CreateExtractElement(Given, Axis);
    // The middle of a texel stays within it when the quotient is rounded.
    Value *Middle = B.CreateFAdd(B.CreateUnaryIntrinsic(Intrinsic::floor, At),
                                 ConstantFP::get(At->getType(), 0.5));
    At = B.CreateSelect(IsLinear, At, Middle);
    Value *Size = query(B, Primitive::ImageQuery, {Image, B.getInt32(Axis)});
    At = B.CreateFDiv(At, B.CreateUIToFP(Size, At->getType()));
    Scaled = B.CreateInsertElement(Scaled, At, Axis);
  }
  Sample.setArgOperand(
      2, B.CreateSelect(Has(NormalizedCoordinates), Given, Scaled));
}

static bool needsNormalizedSampler(const CallInst *Sample) {
  ImageShape Shape = *ImageShape::of(Sample->getArgOperand(0)->getType());
  return Shape.IsArray || Shape.Dimensions == 3;
}

static void normalizeSamplers(ArrayRef<CallInst *> Samples) {
  // The host swaps such an argument for all its uses.
  SmallPtrSet<Value *, 4> Swapped;
  for (CallInst *Sample : make_filter_range(Samples, needsNormalizedSampler))
    if (isa<Argument>(Sample->getArgOperand(1)))
      Swapped.insert(Sample->getArgOperand(1));

  for (CallInst *Sample : Samples) {
    IRBuilder<> B(Sample);
    Value *Sampler = Sample->getArgOperand(1);
    if (Swapped.contains(Sampler)) {
      normalizeCoordinates(*Sample, query(B, Primitive::SamplerMask, Sampler));
    } else if (asPrimitive(*Sampler) == Primitive::LiteralSampler &&
               needsNormalizedSampler(Sample)) {
      Value *Mask = cast<CallInst>(Sampler)->getArgOperand(0);
      normalizeCoordinates(*Sample, Mask);
      Sample->setArgOperand(
          1, createPrimitive(B, Primitive::LiteralSampler, Sampler->getType(),
                             B.CreateOr(Mask, NormalizedCoordinates)));
    }
  }
}

PreservedAnalyses LowerInterfacePass::run(Function &F,
                                          FunctionAnalysisManager &) {
  if (!isKernel(F))
    return PreservedAnalyses::all();
  for (Argument &Arg : F.args())
    if (!isa<PointerType, TargetExtType>(Arg.getType()) && !Arg.use_empty())
      readFromWords(Arg);

  SmallVector<CallInst *> Samples;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    IRBuilder<> B(&I);
    Value *Lowered = nullptr;
    std::optional<Primitive> P = asPrimitive(I);
    if (P == Primitive::ImageSample)
      Samples.push_back(cast<CallInst>(&I));
    else if (P)
      Lowered = lowerWorkItemQuery(B, cast<CallInst>(I), *P);
    else if (auto *Load = dyn_cast<LoadInst>(&I))
      Lowered = lowerArgumentLoad(B, *Load);
    if (Lowered) {
      I.replaceAllUsesWith(Lowered);
      I.eraseFromParent();
    }
  }
  normalizeSamplers(Samples);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
