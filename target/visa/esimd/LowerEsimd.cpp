//===----------------------------------------------------------------------===//
// Chooses between the hardware's and the software form of each built-in. It
// runs again after the optimiser, which makes many offsets of regions constant.
//===----------------------------------------------------------------------===//

#include "passes/esimd/Builtins.h"
#include "passes/esimd/Expand.h"
#include "passes/legalize/Rewriter.h"
#include "target/visa/esimd/Wide.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace kernelcc::visa {

static Value *createLocalMemory(Function &Kernel) {
  unsigned Bytes = localMemoryBytes(Kernel);
  if (!Bytes)
    return nullptr;
  Type *Ty = ArrayType::get(Type::getInt8Ty(Kernel.getContext()), Bytes);
  auto *Variable = new GlobalVariable(*Kernel.getParent(), Ty, false,
                                      GlobalValue::InternalLinkage,
                                      UndefValue::get(Ty), "slm", nullptr,
                                      GlobalValue::NotThreadLocal, LocalSpace);
  Variable->setAlignment(Align(16));
  return Variable;
}

static std::optional<AtomicKind> kindOf(EsimdAtomic Operation) {
  using K = AtomicKind;
  static constexpr K Kinds[] = {
      K::Add, K::Sub, K::SMin, K::SMax,     K::UMin,           K::UMax,
      K::And, K::Or,  K::Xor,  K::Exchange, K::CompareExchange};
  if (Operation >= EsimdAtomic::FAdd)
    return std::nullopt;
  return Kinds[static_cast<unsigned>(Operation)];
}

/// Private memory is left to the software form, so that it can be promoted.
static Value *lowerMessage(IRBuilderBase &B, CallInst &Call, WideMessage Kind,
                           Value *LocalMemory) {
  unsigned Space = accessedSpace(Call);
  Value *Base = Space == LocalSpace ? LocalMemory : Call.getArgOperand(0);
  Value *Offsets = Call.getArgOperand(1), *Values = Call.getArgOperand(3);
  unsigned Bits = Values->getType()->getScalarSizeInBits();
  if (!Base || (Space != LocalSpace && Space != GlobalSpace) || Bits > 32 ||
      !Offsets->getType()->isIntOrIntVectorTy(32))
    return nullptr;
  std::optional<AtomicKind> Operation;
  if (Kind == WideMessage::Atomic) {
    Operation = kindOf(constantOperand<EsimdAtomic>(Call, 5));
    if (!Operation || Bits != 32)
      return nullptr;
  }
  SmallVector<Value *, 6> Operands = {
      Base, Offsets, B.CreateIsNotNull(Call.getArgOperand(2)), Values};
  if (Operation)
    Operands.append({Call.getArgOperand(4), enumerator(B, *Operation)});
  return createWideMessage(B, Kind, Call.getType(), Operands);
}

/// Keeps as much of the promised alignment as messages gain from. Programs may
/// promise more than they keep where the hardware doesn't mind.
static Value *lowerBlock(IRBuilderBase &B, CallInst &Call, Value *LocalMemory,
                         const VisaFigures &Figures) {
  Value *Base =
      accessedSpace(Call) == LocalSpace ? LocalMemory : Call.getArgOperand(0);
  if (!Base)
    return nullptr;
  Value *At =
      B.CreatePtrAdd(Base, B.CreateZExt(Call.getArgOperand(1), B.getInt64Ty()));
  Align Known = commonAlignment(Align(Figures.hasLsc() ? 4 : 16),
                                std::max(constantOperand(Call, 2), 1u));
  if (Call.getType()->isVoidTy())
    return B.CreateAlignedStore(Call.getArgOperand(3), At, Known);
  return B.CreateAlignedLoad(Call.getType(), At, Known);
}

static Value *lowerMath(IRBuilderBase &B, CallInst &Call) {
  static constexpr Primitive Functions[] = {
      Primitive::HardwareReciprocal, Primitive::HardwareSqrt,
      Primitive::HardwareRsqrt,      Primitive::HardwareExp2,
      Primitive::HardwareLog2,       Primitive::HardwareSin,
      Primitive::HardwareCos};
  unsigned Operation = constantOperand(Call, 1);
  if (Operation >= std::size(Functions) ||
      !Call.getType()->getScalarType()->isFloatTy())
    return nullptr;
  return createPrimitive(B, Functions[Operation], Call.getType(),
                         Call.getArgOperand(0));
}

static Value *lowerDpas(IRBuilderBase &B, CallInst &Call, unsigned Lanes) {
  constexpr unsigned Depth = 8, MaxRows = 8;
  Value *Sum = Call.getArgOperand(0), *Right = Call.getArgOperand(1),
        *Left = Call.getArgOperand(2);
  unsigned Rows = constantOperand(Call, 3);
  if (Rows > MaxRows || laneCount(Sum) != Rows * Lanes ||
      Sum->getType()->getScalarSizeInBits() != 32 ||
      laneCount(Right) != Depth * Lanes || laneCount(Left) != Depth * Rows)
    return nullptr;
  // The primitive tells its width by how a row is spread over the lanes.
  Left = B.CreateBitCast(
      Left,
      FixedVectorType::get(B.getIntNTy(32 * Depth / Lanes), Rows * Lanes));
  return createPrimitive(
      B, Primitive::Dpas, Call.getType(),
      {Left, Right, Sum, Call.getArgOperand(5), Call.getArgOperand(4)});
}

/// Whether a message has this block, and gives it with no padding.
static bool isBlock2D(unsigned Bytes, unsigned Columns, unsigned Rows,
                      unsigned Blocks, BlockLayout Layout, bool IsStore) {
  unsigned RowBytes = Bytes * Columns;
  if (!isPowerOf2_32(Columns) || !isPowerOf2_32(Blocks) || Blocks > 4 ||
      Bytes > 4 || RowBytes < 4 || RowBytes * Blocks > 64 ||
      Rows > (IsStore ? 8 : 32) || RowBytes * Rows % 64)
    return false;
  if (Layout == BlockLayout::Transposed)
    return Bytes == 4 && Columns <= 8 && Blocks == 1 && isPowerOf2_32(Rows);
  if (Layout == BlockLayout::Packed)
    return Bytes < 4 && Columns <= 16 && Rows % (4 / Bytes) == 0;
  return Bytes < 4 || Blocks <= 2;
}

static Value *lowerBlock2D(IRBuilderBase &B, CallInst &Call, bool IsStore) {
  enum { Columns = 6, Rows, Blocks, Layout, Stored = Blocks };
  Type *Ty = IsStore ? Call.getArgOperand(Stored)->getType() : Call.getType();
  unsigned Bits = Ty->getScalarSizeInBits();
  unsigned Count = IsStore ? 1 : constantOperand(Call, Blocks);
  BlockLayout How =
      IsStore ? BlockLayout::Rows : constantOperand<BlockLayout>(Call, Layout);
  if (accessedSpace(Call) != GlobalSpace ||
      !isBlock2D(Bits / 8, constantOperand(Call, Columns),
                 constantOperand(Call, Rows), Count, How, IsStore))
    return nullptr;
  SmallVector<Value *, 12> Operands(Call.arg_begin(),
                                    Call.arg_begin() + Columns);
  Operands.append({B.getInt32(Bits), Call.getArgOperand(Columns),
                   Call.getArgOperand(Rows), B.getInt32(Count),
                   enumerator(B, How)});
  if (IsStore)
    Operands.push_back(Call.getArgOperand(Stored));
  return createPrimitive(
      B, IsStore ? Primitive::Block2DWrite : Primitive::Block2DRead,
      Call.getType(), Operands);
}

/// What the hardware has for \p Call: null for nothing, or the call itself.
static Value *lowerNatively(CallInst &Call, Value *LocalMemory,
                            const TargetDescription &T) {
  IRBuilder<> B(&Call);
  switch (EsimdBuiltin Builtin = *asEsimdBuiltin(Call)) {
  case EsimdBuiltin::ReadRegion:
  case EsimdBuiltin::WriteRegion: {
    Value *Offset = Call.getArgOperand(Call.arg_size() - 4);
    return !isa<Constant>(Offset) && makesRows(Call.getType(), T) ? &Call
                                                                  : nullptr;
  }
  case EsimdBuiltin::ReadIndexed:
  case EsimdBuiltin::WriteIndexed:
    return Call.getType()->getScalarSizeInBits() <= 32 ? &Call : nullptr;
  case EsimdBuiltin::BlockLoad:
  case EsimdBuiltin::BlockStore:
    return accessedSpace(Call) == GenericSpace
               ? nullptr
               : lowerBlock(B, Call, LocalMemory, T.Visa);
  case EsimdBuiltin::Gather:
    return lowerMessage(B, Call, WideMessage::Gather, LocalMemory);
  case EsimdBuiltin::Scatter:
    return lowerMessage(B, Call, WideMessage::Scatter, LocalMemory);
  case EsimdBuiltin::Atomic:
    return lowerMessage(B, Call, WideMessage::Atomic, LocalMemory);
  case EsimdBuiltin::Math:
    return lowerMath(B, Call);
  case EsimdBuiltin::Dpas:
    return lowerDpas(B, Call, T.Visa.DpasLanes);
  case EsimdBuiltin::Load2D:
  case EsimdBuiltin::Store2D:
    return T.Visa.has("block2d")
               ? lowerBlock2D(B, Call, Builtin == EsimdBuiltin::Store2D)
               : nullptr;
  default:
    return nullptr;
  }
}

/// Combines the two halves of the vector, and leaves the rest to a new call.
static Value *halveReduction(IRBuilderBase &B, Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call ||
      !Call->getCalledFunction()->getName().starts_with("llvm.vector.reduce."))
    return nullptr;
  Intrinsic::ID ID = Call->getIntrinsicID();
  SmallVector<Value *, 2> Operands(Call->args());
  unsigned Half = laneCount(Operands.back()) / 2;
  bool IsOrdered = Operands.size() == 2 && !Call->hasAllowReassoc();
  if (IsOrdered || laneCount(Operands.back()) % 2)
    return nullptr;
  Value *Low =
      B.CreateShuffleVector(Operands.back(), createSequentialMask(0, Half, 0));
  Value *High = B.CreateShuffleVector(Operands.back(),
                                      createSequentialMask(Half, Half, 0));
  unsigned Opcode = getArithmeticReductionInstruction(ID);
  if (Instruction::isBinaryOp(Opcode))
    Operands.back() =
        B.CreateBinOp(static_cast<Instruction::BinaryOps>(Opcode), Low, High);
  else if (Opcode == Instruction::ICmp || Opcode == Instruction::FCmp)
    Operands.back() =
        B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(ID), Low, High);
  else
    return nullptr;
  return B.CreateIntrinsic(Call->getType(), ID, Operands, Call);
}

void lowerEsimd(Function &F, const Settings &S) {
  F.addFnAttr(EsimdAttribute);
  requireOneWorkItemPerThread(F);
  Value *LocalMemory = createLocalMemory(F);
  // Last first, so that splitting a block moves few instructions.
  SmallVector<CallInst *> Calls = esimdCalls(F);
  for (CallInst *Call : reverse(Calls)) {
    Value *Native = lowerNatively(*Call, LocalMemory, S.T);
    if (!Native) {
      replaceEsimdBuiltin(*Call, LocalMemory);
    } else if (Native != Call) {
      Call->replaceAllUsesWith(Native);
      Call->eraseFromParent();
    }
  }
  rewriteInstructions(F, halveReduction);
}

} // namespace kernelcc::visa
