#include "target/vector-compute/LowerToGenX.h"
#include "passes/Diagnostics.h"
#include "passes/Primitives.h"
#include "passes/esimd/Expand.h"
#include "target/vector-compute/GenX.h"
#include "target/vector-compute/Messages.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::genx;

namespace {
/// The shape of a 2D block, and where the hardware puts its lanes: it pads each
/// row to a power of two, and each block to whole registers.
struct BlockShape {
  unsigned ElementBytes, Columns, Rows, Blocks;
  BlockLayout Layout;

  /// How many rows of the surface share a row in the registers.
  unsigned packing() const {
    return Layout == BlockLayout::Packed ? 4 / ElementBytes : 1;
  }
  bool isTransposed() const { return Layout == BlockLayout::Transposed; }
  unsigned width() const { return isTransposed() ? Rows : Columns * packing(); }
  unsigned blockLanes() const { return Columns * Rows; }
  unsigned rowPitch() const { return bit_ceil(width()); }
  unsigned blockPitch(unsigned RegisterBytes) const {
    return alignTo(blockLanes() / width() * rowPitch(),
                   RegisterBytes / ElementBytes);
  }
  bool fitsMessage(unsigned MaxRows) const {
    unsigned RowBytes = Columns * ElementBytes;
    if (Rows > MaxRows || RowBytes % 4 || RowBytes * Blocks > 64 ||
        !is_contained({1u, 2u, 4u}, Blocks))
      return false;
    if (isTransposed())
      return ElementBytes == 4 && Columns <= 8 && Blocks == 1;
    if (Layout == BlockLayout::Packed)
      return ElementBytes <= 2 && Columns <= 16 && Rows % packing() == 0;
    return Blocks * ElementBytes <= 8;
  }
};

class CallLowering {
public:
  CallLowering(CallInst &Call, const TargetDescription &T)
      : Call(Call), T(T), B(&Call) {}

  /// Returns what replaces the call, which is anything if it has no result, or
  /// null if it is left to the software form.
  Value *lower();

private:
  Value *operand(unsigned Index) { return Call.getArgOperand(Index); }
  unsigned constant(unsigned Index) { return constantOperand(Call, Index); }
  Value *extent(StringRef Name);
  Value *groupId();
  Value *fence();
  Region region(unsigned First) {
    return {operand(First), constant(First + 1), constant(First + 2),
            constant(First + 3)};
  }
  bool isAddressable(unsigned Offset);
  Value *address();
  Value *access(EsimdBuiltin Builtin);
  Value *dpas();
  SmallVector<Value *, 16> blockOperands(const BlockShape &Shape);
  Value *load2D();
  Value *store2D();

  CallInst &Call;
  const TargetDescription &T;
  IRBuilder<> B;
};
} // namespace

Value *CallLowering::extent(StringRef Name) {
  return B.CreateExtractElement(extents(B, Name), operand(0));
}

Value *CallLowering::groupId() {
  Value *Id = B.getInt32(0);
  for (auto [Dimension, Axis] : enumerate(StringRef("xyz"))) {
    Value *Wanted = B.CreateICmpEQ(operand(0), B.getInt32(Dimension));
    if (Wanted == B.getFalse())
      continue;
    Value *Own = call(B, "group.id." + Twine(Axis), B.getInt32Ty());
    Id = Wanted == B.getTrue() ? Own : B.CreateSelect(Wanted, Own, Id);
  }
  return Id;
}

Value *CallLowering::fence() {
  constexpr unsigned Commit = 1, Local = 32;
  call(B, "fence", B.getVoidTy(), B.getInt8(Commit));
  return call(B, "fence", B.getVoidTy(), B.getInt8(Commit | Local));
}

/// Older drivers crash on 64-bit regions whose offsets are not constants.
bool CallLowering::isAddressable(unsigned Offset) {
  return Call.getType()->getScalarSizeInBits() < 64 ||
         isa<ConstantInt>(operand(Offset));
}

/// The base plus the offset, or plus each of the offsets.
Value *CallLowering::address() {
  Value *Base = operand(0), *Offsets = operand(1);
  if (Base->getType()->isPointerTy())
    Base = B.CreatePtrToInt(Base, B.getInt64Ty());
  Offsets = B.CreateZExtOrTrunc(
      Offsets, Offsets->getType()->getWithNewType(Base->getType()));
  if (Offsets->getType()->isVectorTy())
    Base = B.CreateVectorSplat(laneCount(Offsets), Base);
  return B.CreateAdd(Base, Offsets);
}

Value *CallLowering::access(EsimdBuiltin Builtin) {
  if (accessedSpace(Call) == PrivateSpace)
    return nullptr;
  Messages Memory(B);
  switch (Builtin) {
  case EsimdBuiltin::BlockLoad:
    return Memory.load(Call.getType(), address(), Align(constant(2)));
  case EsimdBuiltin::BlockStore:
    Memory.store(operand(3), address(), Align(constant(2)));
    return &Call;
  case EsimdBuiltin::Gather:
    return Memory.gather(address(), operand(2), operand(3));
  case EsimdBuiltin::Scatter:
    Memory.scatter(address(), operand(2), operand(3));
    return &Call;
  default:
    if (accessedSpace(Call) == LocalSpace &&
        Call.getType()->getScalarSizeInBits() == 64) {
      reportError(Call,
                  "64-bit atomics on local memory are not supported in SPIR-V");
      return PoisonValue::get(Call.getType());
    }
    return Memory.atomic(EsimdAtomic(constant(5)), address(), operand(2),
                         operand(3), operand(4));
  }
}

Value *CallLowering::dpas() {
  // The vector compiler's numbers, in the order of MatrixElement.
  static constexpr unsigned Precisions[] = {6, 5, 8, 7, 10, 9, 12};
  constexpr unsigned Depth = 8;
  if (laneCount(&Call) != constant(3) * T.Visa.DpasLanes)
    return nullptr;
  Type *Ty = Call.getType();
  Value *IsSigned = B.getInt32(Ty->isIntOrIntVectorTy());
  return call(B, "dpas2", Ty,
              {operand(0), operand(1), operand(2),
               B.getInt32(Precisions[constant(4)]),
               B.getInt32(Precisions[constant(5)]), B.getInt32(Depth),
               operand(3), IsSigned, IsSigned},
              {Ty, Ty, operand(1)->getType(), operand(2)->getType()});
}

SmallVector<Value *, 16> CallLowering::blockOperands(const BlockShape &Shape) {
  Value *DefaultCaching = B.getInt8(0);
  SmallVector<Value *, 16> Operands = {
      B.getTrue(),
      DefaultCaching,
      DefaultCaching,
      B.getInt8(Log2_32(Shape.ElementBytes) + 1),
      B.getInt8(Shape.isTransposed() ? 2 : 1),
      B.getInt8(Shape.Blocks),
      B.getInt16(Shape.Columns),
      B.getInt16(Shape.Rows),
      B.getInt8(Shape.Layout == BlockLayout::Packed),
      B.CreatePtrToInt(operand(0), B.getInt64Ty())};
  for (unsigned Size : {1, 2, 3})
    Operands.push_back(B.CreateSub(operand(Size), B.getInt32(1)));
  Operands.append({operand(4), operand(5)});
  return Operands;
}

Value *CallLowering::load2D() {
  Type *Element = Call.getType()->getScalarType();
  BlockShape Shape = {Element->getScalarSizeInBits() / 8, constant(6),
                      constant(7), constant(8), BlockLayout(constant(9))};
  if (!T.Visa.has("block2d") || !Shape.fitsMessage(32))
    return nullptr;
  unsigned Pitch = Shape.blockPitch(T.Hardware.RegisterBytes);
  Type *Ty = FixedVectorType::get(Element, Pitch * Shape.Blocks);
  Value *Padded = call(B, "lsc.load2d.stateless", Ty, blockOperands(Shape),
                       {Ty, B.getInt1Ty(), B.getInt64Ty()});
  if (Ty == Call.getType())
    return Padded;
  Value *Result = UndefValue::get(Call.getType());
  for (unsigned Block : seq(Shape.Blocks)) {
    Region Rows = {B.getInt32(Block * Pitch), Shape.rowPitch(), Shape.width(),
                   1};
    Result = splice(B, Result, Block * Shape.blockLanes(),
                    readRegion(B, Padded, Shape.blockLanes(), Rows));
  }
  return Result;
}

Value *CallLowering::store2D() {
  Value *Values = operand(8);
  Type *Element = Values->getType()->getScalarType();
  BlockShape Shape = {Element->getScalarSizeInBits() / 8, constant(6),
                      constant(7), 1, BlockLayout::Rows};
  if (!T.Visa.has("block2d") || !Shape.fitsMessage(8))
    return nullptr;
  Type *Ty =
      FixedVectorType::get(Element, Shape.blockPitch(T.Hardware.RegisterBytes));
  if (Ty != Values->getType())
    Values = writeRegion(B, UndefValue::get(Ty), Values,
                         {B.getInt32(0), Shape.rowPitch(), Shape.width(), 1});
  SmallVector<Value *, 16> Operands = blockOperands(Shape);
  Operands.push_back(Values);
  return call(B, "lsc.store2d.stateless", B.getVoidTy(), Operands,
              {B.getInt1Ty(), B.getInt64Ty(), Ty});
}

Value *CallLowering::lower() {
  switch (EsimdBuiltin Builtin = *asEsimdBuiltin(Call)) {
  case EsimdBuiltin::GlobalId: {
    Value *Group = groupId(), *Start = B.CreateMul(Group, extent("local.size"));
    return B.CreateAdd(Start, extent("local.id"));
  }
  case EsimdBuiltin::GlobalSize: {
    Value *Groups = extent("group.count");
    return B.CreateMul(Groups, extent("local.size"));
  }
  case EsimdBuiltin::LocalId:
    return extent("local.id");
  case EsimdBuiltin::GroupId:
    return groupId();
  case EsimdBuiltin::LocalSize:
    return extent("local.size");
  case EsimdBuiltin::NumGroups:
    return extent("group.count");
  case EsimdBuiltin::Barrier:
    fence();
    return call(B, "barrier", B.getVoidTy());
  case EsimdBuiltin::Fence:
    return fence();
  case EsimdBuiltin::SlmInit:
    return &Call;
  case EsimdBuiltin::ReadRegion:
    if (!isAddressable(1))
      return nullptr;
    return readRegion(B, operand(0), laneCount(&Call), region(1));
  case EsimdBuiltin::WriteRegion:
    if (!isAddressable(2))
      return nullptr;
    return writeRegion(B, operand(0), operand(1), region(2));
  case EsimdBuiltin::ReadIndexed:
    if (!isAddressable(1))
      return nullptr;
    return readRegion(B, operand(0), laneCount(&Call), {operand(1), 0, 1, 0});
  case EsimdBuiltin::WriteIndexed:
    // As a region, inactive lanes would write back what they read.
    return nullptr;
  case EsimdBuiltin::BlockLoad:
  case EsimdBuiltin::BlockStore:
  case EsimdBuiltin::Gather:
  case EsimdBuiltin::Scatter:
  case EsimdBuiltin::Atomic:
    return access(Builtin);
  case EsimdBuiltin::Math:
    return math(B, EsimdMath(constant(1)), operand(0));
  case EsimdBuiltin::Dpas:
    return dpas();
  case EsimdBuiltin::Load2D:
    return load2D();
  case EsimdBuiltin::Store2D:
    return store2D();
  }
  llvm_unreachable("unknown built-in");
}

PreservedAnalyses MarkForGenXPass::run(Function &Kernel,
                                       FunctionAnalysisManager &) {
  Kernel.addFnAttr("VCFunction");
  requireOneWorkItemPerThread(Kernel);
  unsigned Bytes = localMemoryBytes(Kernel);
  if (Bytes)
    Kernel.addFnAttr("VCSLMSize", std::to_string(Bytes));
  if (Bytes > T.LocalBytes)
    reportError(Kernel, "slm_init asks for " + Twine(Bytes) +
                            " bytes of local memory, but the target has " +
                            Twine(T.LocalBytes));
  return PreservedAnalyses::none();
}

PreservedAnalyses LowerToGenXPass::run(Function &F, FunctionAnalysisManager &) {
  // Older drivers abort on what the translator makes of this attribute.
  for (Argument &Parameter : F.args())
    Parameter.removeAttr(Attribute::ReadNone);
  for (CallInst *Call : esimdCalls(F)) {
    Value *Result = CallLowering(*Call, T).lower();
    if (!Result) {
      replaceEsimdBuiltin(*Call);
      continue;
    }
    if (!Call->use_empty())
      Call->replaceAllUsesWith(Result);
    Call->eraseFromParent();
  }
  return PreservedAnalyses::none();
}
