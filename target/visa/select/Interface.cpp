#include "target/visa/select/Interface.h"
#include "passes/pressure/ProgramPressure.h"
#include "target/visa/esimd/Wide.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace kernelcc::visa {

static std::pair<unsigned, unsigned> samplerKey(const Value *Sampler) {
  if (const auto *Arg = dyn_cast<Argument>(Sampler))
    return {Arg->getArgNo(), 0};
  return {KernelInterface::Literal,
          constantOperand(*cast<CallInst>(Sampler), 0)};
}

unsigned KernelInterface::bindingOf(unsigned Argument) const {
  return find(Bindings, Argument) - Bindings.begin();
}

unsigned KernelInterface::samplerIndex(const Value *Sampler) const {
  return find(Samplers, samplerKey(Sampler)) - Samplers.begin();
}

static unsigned argumentBytes(const Argument &Arg) {
  Type *Ty = Arg.hasByValAttr() ? Arg.getParamByValType() : Arg.getType();
  if (Ty->isPointerTy() && !Arg.hasByValAttr() &&
      Ty->getPointerAddressSpace() == LocalSpace)
    return 4;
  return Arg.getParent()->getDataLayout().getTypeAllocSize(Ty);
}

void KernelInterface::noteInput(InputKind Kind, unsigned Argument) {
  if (Kind == InputKind::FirstLocalId)
    LocalIdDimensions = 3;
  if (Kind < InputKind::GlobalOffset)
    return;
  Payload[{Kind, Argument}].Bytes =
      Kind == InputKind::Argument ? argumentBytes(*Kernel->getArg(Argument))
      : Kind == InputKind::PrintfBuffer ? 8
      : Kind <= InputKind::NumGroups    ? 12
                                        : 4;
}

void KernelInterface::noteCall(const CallInst &Call, Primitive P) {

  switch (P) {
  case Primitive::LocalId:
    LocalIdDimensions =
        std::max(LocalIdDimensions, constantOperand(Call, 0) + 1);
    return;
  case Primitive::VisaInput:
    return noteInput(constantOperand<InputKind>(Call, 0),
                     constantOperand(Call, 1));
  case Primitive::VisaAtomic:
    HasGlobalAtomics |=
        constantOperand<Memory>(Call, MemoryOperand) != Memory::Local;
    [[fallthrough]];
  case Primitive::VisaLoad:
  case Primitive::VisaVolatileLoad:
  case Primitive::VisaStore:
  case Primitive::BlockRead:
  case Primitive::BlockWrite:
    if (constantOperand<Memory>(Call, MemoryOperand) == Memory::Buffer)
      Bindings.insert(constantOperand(Call, ArgumentOperand));
    return;
  case Primitive::LiteralSampler:
    Samplers.insert(samplerKey(&Call));
    return;
  case Primitive::Barrier:
    HasBarrier = true;
    [[fallthrough]];
  case Primitive::SubGroupBarrier:
  case Primitive::Fence:
    HasImageFence |= bool(constantOperand(Call, 0) & FenceImage);
    return;
  default:
    HasDpas |= P == Primitive::Dpas;
    HasBlock2D |= P == Primitive::Block2DRead || P == Primitive::Block2DWrite;
  }
}

/// An input may not straddle two registers unless it starts one.
void KernelInterface::layOutPayload(unsigned RegisterBytes) {
  unsigned End = 0;
  for (auto &[Key, Field] : Payload) {
    Field.AlignBytes =
        Field.Bytes > 4 && Key.first >= InputKind::PrintfBuffer ? 8 : 4;
    End = alignTo(End, Field.AlignBytes);
    if (End % RegisterBytes + Field.Bytes > RegisterBytes)
      End = alignTo(End, RegisterBytes);
    Field.OffsetBytes = End;
    End += Field.Bytes;
  }
}

KernelInterface::KernelInterface(Function &F, const TargetDescription &T)
    : Kernel(&F), Routines(callersFirst({&F})) {
  // The finalizer's prologue expects the data to be there.
  noteInput(InputKind::GlobalOffset, 0);
  for (const Argument &Arg : F.args())
    if (isImage(Arg.getType()))
      Bindings.insert(Arg.getArgNo());
    else if (isSampler(Arg.getType()))
      Samplers.insert(samplerKey(&Arg));
    else
      noteInput(InputKind::Argument, Arg.getArgNo());

  Align FrameAlignment(4);
  for (Function *Routine : Routines)
    for (const Instruction &I : instructions(Routine))
      if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
        PrivateBytes =
            alignTo(PrivateBytes, std::max(Alloca->getAlign(), Align(4)));
        PrivateOffsets[Alloca] = PrivateBytes;
        PrivateBytes += *Alloca->getAllocationSize(F.getDataLayout());
        FrameAlignment = std::max(FrameAlignment, Alloca->getAlign());
      } else if (std::optional<Primitive> P = asPrimitive(I)) {
        noteCall(cast<CallInst>(I), *P);
      } else if (std::optional<WideMessage> Kind = asWideMessage(I)) {
        noteCall(cast<CallInst>(I), Kind == WideMessage::Atomic
                                        ? Primitive::VisaAtomic
                                        : Primitive::VisaLoad);
      }
  PrivateBytes = alignTo(PrivateBytes, FrameAlignment);
  LocalBytes = F.getFnAttributeAsParsedInteger(LocalBytesAttribute);
  layOutPayload(T.Hardware.RegisterBytes);

  if (const MDNode *Size = F.getMetadata("intel_reqd_sub_group_size");
      Size && !isEsimd(F))
    RequiredSimdWidth =
        mdconst::extract<ConstantInt>(Size->getOperand(0))->getZExtValue();
}

} // namespace kernelcc::visa
