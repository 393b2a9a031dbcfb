// Decodes the messages of the load/store cache (LSC).

#include "runner/simulator/Decode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace kernelcc::runner::sim {

using Access = MemoryMessage::Access;
using Space = MemoryMessage::Space;

/// The `:d16` that starts the shape of data. Returns bytes.
static unsigned elementSize(Scanner &Text) {
  Text.expect(":");
  if (!Text.accept("u"))
    Text.expect("d");
  unsigned Bits = Text.number();
  if (is_contained({8u, 16u, 32u, 64u}, Bits))
    return Bits / 8;
  Text.fail("unsupported data size");
  return 4;
}

/// Such as `v:d8c32`, `v:d32x4`, `v:d64x8t` or `v:d32.xz`.
static void data(Statement &S, MemoryMessage &M) {
  OperandParser &Text = S.Text;
  M.Data = Text.raw();
  Scanner Shape(Text.token());
  M.ElementBytes = elementSize(Shape);
  M.ZeroExtends = Shape.accept("c32");
  M.LaneBytes = M.ZeroExtends ? 4 : M.ElementBytes;
  if (M.LaneBytes < 4 || M.LaneBytes < M.ElementBytes)
    Text.fail("unsupported data size");
  M.ComponentBytes = S.componentBytes(M.LaneBytes);

  unsigned Elements = Shape.accept("x") ? Shape.number(64) : 1;
  M.Components = Shape.accept(".") ? S.channelMask(Shape.word(), "xyzw")
                                   : maskTrailingOnes<uint64_t>(Elements);
  M.IsBlock = Shape.accept("t");
  Shape.expectEnd();
  if (Shape.failed() || !Elements || (M.IsBlock && S.I.ExecSize != 1))
    Text.fail("unsupported data shape");
  bool IsSingle = M.Components == 1 && !M.IsBlock && M.Action != Access::Atomic;
  M.Alignment = IsSingle ? 1 : M.ElementBytes;
  if (M.IsBlock) {
    M.LaneBytes = M.ElementBytes *= Elements;
    M.Components = 1;
  }
}

static Operand parenthesizedScalar(OperandParser &Text) {
  Text.expect("(");
  Operand Op = Text.scalarOrNumber();
  Text.expect(")");
  return Op;
}

/// Such as `flat[p]:a64` or `bti(2)[4*v+0x10]:a32`.
static void address(Statement &S, MemoryMessage &M) {
  OperandParser &Text = S.Text;
  if (Text.accept("bti")) {
    M.Where = Space::Bound;
    M.Surface = parenthesizedScalar(Text);
  } else if (Text.accept("ss")) {
    M.Where = Space::SurfaceState;
    M.Surface = parenthesizedScalar(Text);
  } else {
    Text.accept("flat");
  }
  Text.expect("[");
  if (isDigit(Text.peek())) {
    M.Scale = Text.number();
    Text.expect("*");
  }
  Operand Addresses = Text.raw();
  if (Text.accept("+") || Text.peek() == '-')
    M.Displacement = Text.integer();
  Text.expect("]");
  Text.expect(":a");
  unsigned Bits = Text.number();
  if (Bits != 32 && Bits != 64)
    Text.fail("unsupported address size");
  M.Addresses = Text.perLane(Addresses, unsignedType(Bits / 8), S.I.ExecSize);

  bool IsSlm = S.suffix(0) == "slm";
  if (M.Where == Space::Flat && (IsSlm || Bits == 32)) {
    M.Where = Space::Bound;
    M.Surface = Text.constant(Type::UD, IsSlm ? SlmSurface : StatelessSurface);
  }
}

static void atomic(Statement &S, MemoryMessage &M, StringRef Name) {
  M.Action = Access::Atomic;
  M.Atomic = atomicNamed(S, Name);
  data(S, M);
  address(S, M);
  M.Value = S.Text.raw();
  M.Expected = S.Text.raw();
  if (M.Atomic == AtomicOp::CompareExchange ||
      M.Atomic == AtomicOp::FCompareExchange)
    std::swap(M.Value, M.Expected);
  if (M.Components != 1 || M.IsBlock || M.ElementBytes == 1)
    S.Text.fail("unsupported data shape");
}

/// Decodes data and address in the order of the text: destination first.
template <typename Message, typename Decoder>
static void inTextOrder(Statement &S, Message &M, bool IsStore, Decoder Data,
                        Decoder Address) {
  (IsStore ? Address : Data)(S, M);
  (IsStore ? Data : Address)(S, M);
}

/// Such as `v:d16.2x16x8nt`.
static void blockData(Statement &S, Block2DMessage &M) {
  OperandParser &Text = S.Text;
  M.Data = Text.raw();
  M.ElementBytes = elementSize(Text);
  Text.expect(".");
  SmallVector<StringRef, 3> Sizes;
  StringRef Shape = Text.token(), Digits = Shape.rtrim("nt");
  Digits.split(Sizes, 'x');
  if (Sizes.size() == 2)
    Sizes.insert(Sizes.begin(), "1");
  for (auto [Size, Field] :
       zip(Sizes, std::array{&M.Blocks, &M.Width, &M.Height}))
    *Field = Scanner(Size).number(256);
  StringRef Order = Shape.substr(Digits.size());
  M.Transposes = Order.starts_with("t");
  M.Packs = Order.substr(1) == "t";
  if (Sizes.size() != 3 || !M.Blocks || !M.Width || !M.Height ||
      (M.Packs && (M.ElementBytes > 2 ||
                   (M.Transposes ? M.Width : M.Height) * M.ElementBytes % 4)))
    return Text.fail("unsupported block shape");
  unsigned Rows = M.Transposes ? M.Width : M.Height;
  unsigned Elements = (M.Blocks - 1) * M.blockPitch(Text.device().GrfBytes) +
                      Rows * M.rowPitch();
  Text.requireBytes(M.Data, uint64_t(Elements) * M.ElementBytes);
}

static void blockAddress(Statement &S, Block2DMessage &M) {
  S.Text.expect("flat[");
  M.Base = S.Text.perLane(S.Text.raw(), Type::UQ, 1);
  for (Operand *Op : {&M.LastByte, &M.LastRow, &M.PitchLessOne, &M.X, &M.Y}) {
    S.Text.expect(",");
    *Op = S.Text.scalarOrNumber();
  }
  S.Text.expect("]");
}

static void imageData(Statement &S, ImageMessage &M) {
  M.Data = S.Text.raw();
  M.Data.Ty = Type::UD;
  S.Text.expect(":d32.");
  M.Channels = S.channelMask(S.Text.word(), "xyzw");
}

static void imageAddress(Statement &S, ImageMessage &M) {
  S.Text.expect("bti");
  M.Surface = parenthesizedScalar(S.Text);
  S.Text.expect("[");
  unsigned Count = 0;
  do {
    Operand Coordinate = S.Text.raw();
    if (Count < M.Coordinates.size())
      M.Coordinates[Count++] = Coordinate;
  } while (S.Text.accept(","));
  S.Text.expect("]:a32");
}

bool decodeLscMessage(Statement &S) {
  StringRef Name = S.Name;
  if (!Name.consume_front("lsc_"))
    return false;
  bool IsAtomic = Name.consume_front("atomic_");
  bool IsStore = !IsAtomic && Name.consume_front("store");
  if (!IsAtomic && !((IsStore || Name.consume_front("load")) &&
                     is_contained({"", "_quad", "_block2d"}, Name)))
    return false;
  if (!S.Text.device().HasLsc)
    S.Text.fail(Twine(S.Text.device().Name) + " has no LSC messages");

  if (Name == "_block2d") {
    Block2DMessage M;
    M.IsStore = IsStore;
    inTextOrder(S, M, IsStore, blockData, blockAddress);
    S.I.Executor = Unit::Block2D;
    S.Details = M;
  } else if (S.suffix(0) == "tgm" && !IsAtomic) {
    ImageMessage M;
    M.Action =
        IsStore ? ImageMessage::Access::Store : ImageMessage::Access::Load;
    inTextOrder(S, M, IsStore, imageData, imageAddress);
    finishMessage(S, M);
  } else {
    MemoryMessage M;
    M.Action = IsStore ? Access::Store : Access::Load;
    if (IsAtomic)
      atomic(S, M, Name);
    else
      inTextOrder(S, M, IsStore, data, address);
    finishMessage(S, M);
  }
  return true;
}

} // namespace kernelcc::runner::sim
