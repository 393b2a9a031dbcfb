// Decodes the memory and image messages that came before LSC.

#include "runner/simulator/Decode.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::runner::sim {

using Access = MemoryMessage::Access;

void finishMessage(Statement &S, MemoryMessage &M) {
  uint64_t LaneBytes = uint64_t(S.I.ExecSize) * M.LaneBytes;
  if (M.Components)
    S.Text.requireBytes(
        M.Data, (popcount(M.Components) - 1) * M.ComponentBytes + LaneBytes);
  if (M.Action == Access::Store && M.Data.isNull())
    S.Text.fail("a store needs data");
  if (M.Action == Access::Atomic)
    for (Operand *Op : {&M.Value, &M.Expected})
      *Op = S.Text.perLane(*Op, unsignedType(M.LaneBytes), S.I.ExecSize);
  S.I.Executor = Unit::Memory;
  S.Details = M;
}

void finishMessage(Statement &S, ImageMessage &M) {
  unsigned ElementBytes = sizeOf(M.Data.Ty);
  if (M.Data.isNull() || (ElementBytes != 2 && ElementBytes != 4))
    S.Text.fail("image data must have 16 or 32 bits");
  M.ChannelBytes = S.componentBytes(ElementBytes);
  if (M.Channels)
    S.Text.requireBytes(M.Data, (popcount(M.Channels) - 1) * M.ChannelBytes +
                                    S.I.ExecSize * ElementBytes);
  for (const Operand &Coordinate : M.Coordinates)
    S.Text.requireLanes(Coordinate, S.I.ExecSize);
  S.I.Executor = Unit::Image;
  S.Details = M;
}

AtomicOp atomicNamed(Statement &S, StringRef Name) {
  auto Op = StringSwitch<std::optional<AtomicOp>>(Name)
                .Case("load", AtomicOp::Load)
                .Cases("xchg", "store", AtomicOp::Exchange)
                .Cases("add", "iadd", AtomicOp::Add)
                .Cases("sub", "isub", AtomicOp::Sub)
                .Cases("inc", "iinc", AtomicOp::Inc)
                .Cases("dec", "idec", AtomicOp::Dec)
                .Cases("min", "umin", AtomicOp::UMin)
                .Cases("max", "umax", AtomicOp::UMax)
                .Cases("minsint", "smin", AtomicOp::SMin)
                .Cases("maxsint", "smax", AtomicOp::SMax)
                .Cases("cmpxchg", "icas", AtomicOp::CompareExchange)
                .Case("and", AtomicOp::And)
                .Case("or", AtomicOp::Or)
                .Case("xor", AtomicOp::Xor)
                .Case("fadd", AtomicOp::FAdd)
                .Case("fsub", AtomicOp::FSub)
                .Case("fmin", AtomicOp::FMin)
                .Case("fmax", AtomicOp::FMax)
                .Cases("fcmpwr", "fcas", AtomicOp::FCompareExchange)
                .Default(std::nullopt);
  if (!Op)
    S.Text.fail("unknown atomic operation '" + Name + "'");
  return Op.value_or(AtomicOp::Load);
}

static void surface(Statement &S, MemoryMessage &M) {
  M.Where = MemoryMessage::Space::Bound;
  M.Surface = S.Text.scalarOrNumber();
}

static void addresses(Statement &S, MemoryMessage &M) {
  Type Ty = M.Where == MemoryMessage::Space::Flat ? Type::UQ : Type::UD;
  M.Addresses = S.Text.perLane(S.Text.raw(), Ty, S.I.ExecSize);
}

/// Up to eight bytes at any alignment, in at least a dword for each lane.
static void byteLayout(MemoryMessage &M, unsigned Bytes) {
  M.ElementBytes = Bytes;
  M.Alignment = 1;
  M.LaneBytes = std::max(4u, Bytes);
}

static void blockLayout(Statement &S, MemoryMessage &M, unsigned ElementBytes,
                        unsigned Elements) {
  M.ElementBytes = M.Alignment = M.LaneBytes = ElementBytes;
  M.Components = maskTrailingOnes<uint64_t>(Elements);
  M.ComponentBytes = std::max<unsigned>(S.I.ExecSize, 8) * ElementBytes;
}

static void svmScattered(Statement &S, MemoryMessage &M) {
  unsigned BlockBytes = S.numericSuffix(0, {1, 4, 8});
  unsigned Blocks = S.numericSuffix(1, {1, 2, 4, 8});
  if (BlockBytes == 1)
    byteLayout(M, Blocks);
  else
    blockLayout(S, M, BlockBytes, Blocks);
  addresses(S, M);
  M.Data = S.Text.raw();
}

static void quadwordScattered(Statement &S, MemoryMessage &M) {
  blockLayout(S, M, 8, S.numericSuffix(0, {1}));
  surface(S, M);
  addresses(S, M);
  M.Data = S.Text.raw();
}

static void scaledOperands(Statement &S, MemoryMessage &M) {
  if (!S.Name.starts_with("svm_"))
    surface(S, M);
  M.Base = S.Text.source(1);
  addresses(S, M);
  M.Data = S.Text.raw();
}

static void scaledBytes(Statement &S, MemoryMessage &M) {
  byteLayout(M, S.numericSuffix(0, {1, 2, 4}));
  scaledOperands(S, M);
}

static void scaledChannels(Statement &S, MemoryMessage &M) {
  M.Components = S.channelMask(S.suffix(0));
  M.ComponentBytes = S.componentBytes(4);
  scaledOperands(S, M);
}

/// What looks like the execution size counts owords, and no mask applies.
static void owordBlock(Statement &S, MemoryMessage &M) {
  constexpr unsigned OwordBytes = 16;
  bool IsSvm = S.Name.starts_with("svm_");
  M.IsBlock = true;
  M.ElementBytes = M.LaneBytes = S.I.ExecSize * OwordBytes;
  // The text of an svm_block_ld doesn't say whether it is the aligned one.
  M.Alignment = M.Action == Access::Store ? OwordBytes : 4;
  M.Scale = IsSvm || S.Name.ends_with("_unaligned") ? 1 : OwordBytes;
  S.I.ExecSize = S.I.IssueSlots = 1;
  S.I.NoMask = true;
  if (!IsSvm)
    surface(S, M);
  M.Addresses = S.Text.source(1);
  M.Data = S.Text.raw();
}

static void atomic(Statement &S, MemoryMessage &M) {
  M.Action = Access::Atomic;
  M.Atomic = atomicNamed(S, S.suffix(0));
  unsigned Bits = S.suffix(1).empty() ? 32 : S.numericSuffix(1, {16, 64});
  M.ElementBytes = M.Alignment = Bits / 8;
  M.LaneBytes = std::max(4u, M.ElementBytes);

  bool IsSvm = S.Name.starts_with("svm_");
  if (!IsSvm)
    surface(S, M);
  addresses(S, M);
  if (IsSvm)
    M.Data = S.Text.raw();
  M.Value = S.Text.raw();
  M.Expected = S.Text.raw();
  if (!IsSvm)
    M.Data = S.Text.raw();
  if (M.Atomic == AtomicOp::FCompareExchange)
    std::swap(M.Value, M.Expected);
}

bool decodeLegacyMessage(Statement &S) {
  auto *Decode =
      StringSwitch<void (*)(Statement &, MemoryMessage &)>(S.Name)
          .Cases("svm_gather", "svm_scatter", svmScattered)
          .Cases("qw_gather", "qw_scatter", quadwordScattered)
          .Cases("gather_scaled", "scatter_scaled", scaledBytes)
          .Cases("gather4_scaled", "scatter4_scaled", scaledChannels)
          .Cases("svm_gather4scaled", "svm_scatter4scaled", scaledChannels)
          .Cases("svm_block_ld", "svm_block_st", owordBlock)
          .Cases("oword_ld", "oword_ld_unaligned", "oword_st", owordBlock)
          .Cases("svm_atomic", "dword_atomic", atomic)
          .Default(nullptr);
  if (!Decode)
    return false;
  MemoryMessage M;
  if (S.Name.contains("scatter") || S.Name.ends_with("_st"))
    M.Action = Access::Store;
  Decode(S, M);
  finishMessage(S, M);
  return true;
}

/// Images have one level of detail, so that operand is read and dropped.
static void typedOperands(Statement &S, ImageMessage &M) {
  M.Surface = S.Text.scalarOrNumber();
  for (Operand &Coordinate : M.Coordinates)
    Coordinate = S.Text.raw();
  S.Text.raw();
  M.Data = S.Text.raw();
}

/// Order spells the trailing operands: u, v and r, and l for the level.
static void samplerOperands(Statement &S, ImageMessage &M, StringRef Order) {
  if (S.Text.integer())
    S.Text.fail("texel offsets are not supported");
  S.Text.expect(":uw");
  if (M.Action == ImageMessage::Access::Sample)
    M.Sampler = S.Text.scalarOrNumber();
  M.Surface = S.Text.scalarOrNumber();
  M.Data = S.Text.raw();
  for (char Letter : Order) {
    Operand Parameter = S.Text.peek() ? S.Text.raw() : Operand();
    if (Letter != 'l')
      M.Coordinates[StringRef("uvr").find(Letter)] = Parameter;
  }
}

bool decodeImageMessage(Statement &S) {
  StringRef Order = StringSwitch<StringRef>(S.Name)
                        .Cases("sample_lz", "sample_3d", "load_lz", "uvr")
                        .Case("sample_l", "luvr")
                        .Case("load_3d", "uvlr")
                        .Default("");
  if (Order.empty() && S.Name != "gather4_typed" && S.Name != "scatter4_typed")
    return false;
  ImageMessage M;
  M.Channels = S.channelMask(S.suffix(0));
  if (S.Name.starts_with("sample"))
    M.Action = ImageMessage::Access::Sample;
  if (S.Name.starts_with("scatter"))
    M.Action = ImageMessage::Access::Store;
  if (Order.empty())
    typedOperands(S, M);
  else
    samplerOperands(S, M, Order);
  finishMessage(S, M);
  return true;
}

} // namespace kernelcc::runner::sim
