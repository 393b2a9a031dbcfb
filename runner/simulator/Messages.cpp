// Loads, stores and atomics on buffers, shared local memory and scratch.

#include "runner/simulator/FloatFormats.h"
#include "runner/simulator/Thread.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"
#include <cstring>

using namespace llvm;

namespace kernelcc::runner::sim {
namespace {

using Access = MemoryMessage::Access;
using Space = MemoryMessage::Space;

/// Returns the memory that an access touches, or else null, having stopped the
/// thread. Home is the region that the address belongs to, if any.
uint8_t *locate(Thread &T, const Region *Home, uint64_t Address, uint64_t Bytes,
                bool Writes, unsigned Lane) {
  StringRef Verb = Writes ? "write" : "read";
  if (!Home) {
    T.stop(formatv("out-of-bounds {0} of {1} bytes at address {2:x}, which is "
                   "in no buffer",
                   Verb, Bytes, Address),
           Lane);
    return nullptr;
  }
  uint64_t Offset = Address - Home->Base, Size = Home->Data.size();
  if (Offset > Size || Bytes > Size - Offset) {
    T.stop(formatv("out-of-bounds {0} of {1} bytes at offset {2} of {3}, which "
                   "has {4} bytes",
                   Verb, Bytes, int64_t(Offset), Home->Name, Size),
           Lane);
    return nullptr;
  }
  if (Writes && Home->IsReadOnly) {
    T.stop("write to " + Home->Name + ", which is read-only", Lane);
    return nullptr;
  }
  (Writes ? T.Shared.Counts.BytesWritten : T.Shared.Counts.BytesRead) += Bytes;
  return &Home->Data[Offset];
}

uint64_t floatAtomic(AtomicOp Op, Type Ty, uint64_t Old, uint64_t Value,
                     uint64_t Expected) {
  double A = decodeFloat(Ty, Old), B = decodeFloat(Ty, Value);
  switch (Op) {
  case AtomicOp::FAdd:
    return encodeFloat(Ty, A + B);
  case AtomicOp::FSub:
    return encodeFloat(Ty, A - B);
  case AtomicOp::FMin:
    return encodeFloat(Ty, minimumNumber(A, B));
  case AtomicOp::FMax:
    return encodeFloat(Ty, maximumNumber(A, B));
  default:
    return A == decodeFloat(Ty, Expected) ? Value : Old;
  }
}

/// The operands are zero-extended.
uint64_t applyAtomic(AtomicOp Op, unsigned Bits, uint64_t Old, uint64_t Value,
                     uint64_t Expected) {
  bool IsLess = SignExtend64(Value, Bits) < SignExtend64(Old, Bits);
  switch (Op) {
  case AtomicOp::Load:
    return Old;
  case AtomicOp::Exchange:
    return Value;
  case AtomicOp::Add:
    return Old + Value;
  case AtomicOp::Sub:
    return Old - Value;
  case AtomicOp::Inc:
    return Old + 1;
  case AtomicOp::Dec:
    return Old - 1;
  case AtomicOp::UMin:
    return std::min(Old, Value);
  case AtomicOp::UMax:
    return std::max(Old, Value);
  case AtomicOp::SMin:
    return IsLess ? Value : Old;
  case AtomicOp::SMax:
    return IsLess ? Old : Value;
  case AtomicOp::And:
    return Old & Value;
  case AtomicOp::Or:
    return Old | Value;
  case AtomicOp::Xor:
    return Old ^ Value;
  case AtomicOp::CompareExchange:
    return Old == Expected ? Value : Old;
  default:
    Type Ty = Bits == 16 ? Type::HF : Bits == 32 ? Type::F : Type::DF;
    return floatAtomic(Op, Ty, Old, Value, Expected);
  }
}

class MemoryUnit {
public:
  MemoryUnit(Thread &T, const MemoryMessage &M) : T(T), M(M) {}

  void execute();

private:
  bool findSurface();
  uint64_t finalAddress(int64_t Base, int64_t Offset) const;
  const Region *home(uint64_t Address) const {
    return Bound ? Bound : T.Shared.Memory.near(Address);
  }
  uint8_t *data(unsigned Lane, unsigned Component) {
    return T.bytes(M.Data) + Lane * M.LaneBytes + Component * M.ComponentBytes;
  }
  void deliver(uint8_t *To, const void *From, unsigned Bytes) const;
  void load(uint64_t Address, uint8_t *To, unsigned Lane);
  void transfer(uint64_t Address, unsigned Lane);
  void atomic(uint64_t Address, unsigned Lane, uint64_t Value,
              uint64_t Expected);

  Thread &T;
  const MemoryMessage &M;
  /// Null for 64-bit addresses.
  const Region *Bound = nullptr;
  /// What the surface itself adds to each offset.
  uint64_t SurfaceBase = 0;
};

bool MemoryUnit::findSurface() {
  if (M.Where == Space::Flat)
    return true;
  uint32_t Index = T.readScalar(M.Surface);
  auto Entry = T.Shared.BindingTable.find(Index);
  if (M.Where == Space::SurfaceState) {
    SurfaceBase = T.Scratch.Base;
    Bound = Index >> 6 == T.Scratch.Base >> 10 ? &T.Scratch : nullptr;
  } else if (Index == SlmSurface) {
    Bound = &T.Shared.Slm;
  } else if (Index == StatelessSurface) {
    Bound = &T.Scratch; // Nothing else has a 32-bit address.
  } else if (Entry != T.Shared.BindingTable.end() && !Entry->second.Image) {
    Bound = &Entry->second.Memory;
  }
  if (!Bound)
    T.stop("surface " + Twine(Index) + " is not a buffer");
  return Bound;
}

uint64_t MemoryUnit::finalAddress(int64_t Base, int64_t Offset) const {
  // Intel's compiler sets this bit, which the hardware ignores, to tell the
  // first byte of local memory from a null pointer.
  constexpr uint32_t SlmTag = 1 << 28;
  uint64_t Address = Base + Offset * M.Scale + M.Displacement;
  if (!Bound)
    return Address;
  if (Bound == &T.Shared.Slm && Address >> 28 == 1)
    Address -= SlmTag;
  return SurfaceBase + uint32_t(Address);
}

/// Writes a lane's result, and whatever the hardware leaves above it.
void MemoryUnit::deliver(uint8_t *To, const void *From, unsigned Bytes) const {
  constexpr uint8_t Undefined = 0xA7;
  if (Bytes == 4)
    std::memcpy(To, From, 4); // Inlined, unlike the general case.
  else
    std::memcpy(To, From, Bytes);
  if (Bytes < M.LaneBytes)
    std::memset(To + Bytes, M.ZeroExtends ? 0 : Undefined, M.LaneBytes - Bytes);
}

void MemoryUnit::load(uint64_t Address, uint8_t *To, unsigned Lane) {
  const Region *Home = home(Address);
  uint64_t Bytes = M.ElementBytes;
  // Compilers round a block up to a size that exists, and ignore the excess.
  if (M.IsBlock && Home && Address - Home->Base < Home->Data.size())
    Bytes = std::min(Bytes, Home->Base + Home->Data.size() - Address);
  if (const uint8_t *From = locate(T, Home, Address, Bytes, false, Lane))
    deliver(To, From, Bytes);
}

void MemoryUnit::transfer(uint64_t Address, unsigned Lane) {
  unsigned Component = 0;
  for (uint64_t Left = M.Components; Left; Left &= Left - 1) {
    uint64_t At = Address + countr_zero(Left) * M.ElementBytes;
    uint8_t *Register = data(Lane, Component++);
    if (M.Action == Access::Load)
      load(At, Register, Lane);
    else if (uint8_t *To = locate(T, home(At), At, M.ElementBytes, true, Lane))
      std::memcpy(To, Register, M.ElementBytes);
  }
}

void MemoryUnit::atomic(uint64_t Address, unsigned Lane, uint64_t Value,
                        uint64_t Expected) {
  unsigned Bytes = M.ElementBytes;
  uint8_t *Cell = locate(T, home(Address), Address, Bytes, true, Lane);
  if (!Cell)
    return;
  T.Shared.Counts.BytesRead += Bytes;
  uint64_t Old = 0, Kept = maxUIntN(8 * Bytes);
  std::memcpy(&Old, Cell, Bytes);
  uint64_t New =
      applyAtomic(M.Atomic, 8 * Bytes, Old, Value & Kept, Expected & Kept);
  std::memcpy(Cell, &New, Bytes);
  if (!M.Data.isNull())
    deliver(data(Lane, 0), &Old, Bytes);
}

void MemoryUnit::execute() {
  bool IsPrefetch = M.Action == Access::Load && M.Data.isNull();
  if (!T.enabled() || IsPrefetch || !findSurface())
    return;
  int64_t Base = T.readScalar(M.Base);
  Lanes Offsets = T.read(M.Addresses), Values, Expected;
  if (M.Action == Access::Atomic) {
    Values = T.read(M.Value);
    Expected = T.read(M.Expected);
  }
  forEachLane(T.enabled(), [&](unsigned Lane) {
    uint64_t Address = finalAddress(Base, Offsets[Lane]);
    if (Address & (M.Alignment - 1))
      T.stop(formatv("misaligned address {0:x}: this message needs a multiple "
                     "of {1}",
                     Address - SurfaceBase, M.Alignment),
             Lane);
    else if (M.Action == Access::Atomic)
      atomic(Address, Lane, Values[Lane], Expected[Lane]);
    else
      transfer(Address, Lane);
  });
}

/// Where an element of a block lies in the registers, counted in elements.
unsigned registerIndex(const Block2DMessage &M, unsigned X, unsigned Y) {
  unsigned Row = M.Transposes ? X : Y, Column = M.Transposes ? Y : X;
  // Packing interleaves as many rows as fill a dword.
  unsigned Group = M.Packs ? 4 / M.ElementBytes : 1;
  return (Row - Row % Group) * M.rowPitch() + Column * Group + Row % Group;
}

} // namespace

void executeMemory(Thread &T, const Instruction &I) {
  ++T.Shared.Counts.Messages;
  MemoryUnit(T, T.Code.detail<MemoryMessage>(I)).execute();
}

unsigned Block2DMessage::rowPitch() const {
  return PowerOf2Ceil(Transposes ? Height : Width);
}

unsigned Block2DMessage::blockPitch(unsigned GrfBytes) const {
  return alignTo(rowPitch() * (Transposes ? Width : Height),
                 GrfBytes / ElementBytes);
}

/// Elements outside the surface read as zero, and are not written.
void executeBlock2D(Thread &T, const Instruction &I) {
  const auto &M = T.Code.detail<Block2DMessage>(I);
  ++T.Shared.Counts.Messages;
  if (!T.enabled() || M.Data.isNull())
    return;
  auto Size = [&](const Operand &LessOne) {
    return uint32_t(T.readScalar(LessOne)) + 1ull;
  };
  uint64_t Base = T.readScalar(M.Base), Pitch = Size(M.PitchLessOne);
  uint64_t Columns = Size(M.LastByte) / M.ElementBytes, Rows = Size(M.LastRow);
  int64_t Left = int32_t(T.readScalar(M.X)), Top = int32_t(T.readScalar(M.Y));
  unsigned BlockPitch = M.blockPitch(T.Shared.Gpu.GrfBytes);
  if (!M.IsStore)
    std::memset(T.bytes(M.Data), 0,
                std::min(M.Data.Size, M.Blocks * BlockPitch * M.ElementBytes));

  for (unsigned Y = 0; Y < M.Height; ++Y)
    for (unsigned X = 0; X < M.Blocks * M.Width; ++X) {
      uint64_t Column = Left + X, Row = Top + Y;
      if (Column >= Columns || Row >= Rows)
        continue;
      uint64_t Address = Base + Row * Pitch + Column * M.ElementBytes;
      uint8_t *Cell = locate(T, T.Shared.Memory.near(Address), Address,
                             M.ElementBytes, M.IsStore, 0);
      if (!Cell)
        return;
      unsigned Index =
          X / M.Width * BlockPitch + registerIndex(M, X % M.Width, Y);
      uint8_t *Register = T.bytes(M.Data) + Index * M.ElementBytes;
      std::memcpy(M.IsStore ? Cell : Register, M.IsStore ? Register : Cell,
                  M.ElementBytes);
    }
}

} // namespace kernelcc::runner::sim
