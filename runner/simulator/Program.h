// A kernel's vISA, decoded so that running it needs no names and no text.
//
// There is no register allocation: each variable has its own bytes in a
// thread's storage. So have predicates, address variables, surfaces, samplers
// and immediates, which lets one kind of operand serve for them all.

#ifndef KERNELCC_RUNNER_SIMULATOR_PROGRAM_H
#define KERNELCC_RUNNER_SIMULATOR_PROGRAM_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <string>
#include <variant>
#include <vector>

namespace kernelcc::runner::sim {

constexpr unsigned MaxLanes = 32;

enum class Type : uint8_t { UB, B, UW, W, UD, D, UQ, Q, HF, BF, F, DF };

inline unsigned sizeOf(Type T) {
  static constexpr uint8_t Sizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8};
  return Sizes[unsigned(T)];
}
inline bool isFloat(Type T) { return T >= Type::HF; }
inline bool isSigned(Type T) { return !isFloat(T) && unsigned(T) % 2; }
inline Type unsignedType(unsigned Bytes) {
  return Bytes == 1   ? Type::UB
         : Bytes == 2 ? Type::UW
         : Bytes == 4 ? Type::UD
                      : Type::UQ;
}

enum class Modifier : uint8_t { None, Negate, Abs, NegateAbs, Not };

struct Operand {
  enum class Form : uint8_t {
    /// Reads as zeros and discards what is written.
    Null,
    Direct,
    /// Offset locates the address of the region.
    Indirect,
    /// Offset locates an address for each row of the region.
    IndirectRows,
    /// Offset locates a word that holds a bit for each lane.
    Predicate
  };

  Form Kind = Form::Null;
  Type Ty = Type::UD;
  Modifier Mod = Modifier::None;
  /// The region, in elements. A width of MaxLanes means evenly spaced lanes.
  uint8_t RowStride = 0, Width = MaxLanes, Stride = 0;
  /// Bytes added to an indirect address.
  int16_t Displacement = 0;
  /// In bytes, from the start of the thread's storage.
  uint32_t Offset = 0;
  /// Bytes from Offset to the end of the variable; a predicate's bits.
  uint32_t Size = 0;

  bool isNull() const { return Kind == Form::Null; }
  unsigned elementOf(unsigned Lane) const {
    return Lane / Width * RowStride + Lane % Width * Stride;
  }
};

enum class Opcode : uint8_t {
  // On integers or floats.
  Mov,
  Sel,
  Cmp,
  Add,
  Mul,
  Mad,
  Div,
  Min,
  Max,
  // On integers.
  Add3,
  Addc,
  Subb,
  Avg,
  Mulh,
  Madw,
  Mod,
  Dp4a,
  And,
  Or,
  Xor,
  Not,
  Bfn,
  Shl,
  Shr,
  Asr,
  Rol,
  Ror,
  Bfe,
  Bfi,
  Bfrev,
  Cbit,
  Lzd,
  Fbh,
  Fbl,
  Setp,
  AddrAdd,
  // On floats.
  Divm,
  Inv,
  Sqrt,
  Sqrtm,
  Rsqrt,
  Exp,
  Log,
  Pow,
  Sin,
  Cos,
  Lrp,
  Frc,
  Rndd,
  Rndu,
  Rnde,
  Rndz,
  // Control flow.
  Goto,
  Jmp,
  SwitchJmp,
  Call,
  Ret,
  Barrier,
  Fence,
  /// For the units that need no opcode.
  None
};

/// The part of the simulator that executes an instruction.
enum class Unit : uint8_t {
  Integer,
  /// Integers whose intermediate results can need more than 64 bits.
  WideInteger,
  Float,
  Control,
  Memory,
  Block2D,
  Image,
  Matrix,
  /// Stops the kernel; the detail says why.
  Invalid
};

/// The outcomes of a comparison. A relation is the set that satisfies it.
enum Outcome : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

enum class AtomicOp : uint8_t {
  Load,
  Exchange,
  Add,
  Sub,
  Inc,
  Dec,
  UMin,
  UMax,
  SMin,
  SMax,
  And,
  Or,
  Xor,
  CompareExchange,
  FAdd,
  FSub,
  FMin,
  FMax,
  FCompareExchange
};

/// Binding table indices that name no entry.
constexpr uint32_t SlmSurface = 254, StatelessSurface = 255;

/// Any untyped load, store or atomic. Each lane accesses Components elements,
/// from Base + Scale * Addresses[Lane] + Displacement on.
struct MemoryMessage {
  enum class Space : uint8_t {
    Flat,
    /// Surface holds a binding table index.
    Bound,
    /// Surface holds the offset of a surface state, which must be scratch's.
    SurfaceState
  };
  enum class Access : uint8_t { Load, Store, Atomic };

  Space Where = Space::Flat;
  Access Action = Access::Load;
  AtomicOp Atomic = AtomicOp::Load;
  Operand Surface, Base, Addresses;
  /// What is loaded, stored, or returned by an atomic.
  Operand Data;
  /// An atomic's operand, and the value that a compare-exchange expects.
  Operand Value, Expected;
  uint32_t Scale = 1;
  int32_t Displacement = 0;
  uint32_t ElementBytes = 4;
  uint32_t Alignment = 4;
  /// A bit for each consecutive element that is transferred.
  uint64_t Components = 1;
  /// The distances in Data between lanes and between components.
  uint32_t LaneBytes = 4, ComponentBytes = 0;
  /// Whether a load clears the rest of a lane, or leaves it undefined.
  bool ZeroExtends = false;
  /// Whether one address serves a run of registers.
  bool IsBlock = false;
};

struct Block2DMessage {
  bool IsStore = false, Transposes = false, Packs = false;
  unsigned ElementBytes = 0, Blocks = 1, Width = 0, Height = 0;
  Operand Data;
  Operand Base, LastByte, LastRow, PitchLessOne, X, Y;

  /// The elements of Data that a row and a block take, padding included.
  unsigned rowPitch() const;
  unsigned blockPitch(unsigned GrfBytes) const;
};

struct ImageMessage {
  enum class Access : uint8_t { Sample, Load, Store };

  Access Action = Access::Load;
  uint8_t Channels = 0;
  uint32_t ChannelBytes = 0;
  Operand Surface, Sampler, Data;
  std::array<Operand, 3> Coordinates;
};

/// The element type of a dpas factor.
struct Precision {
  Type Ty = Type::D;
  unsigned Bits = 0;
};

/// Dst = Src[0] + A * B, where B is Src[1] and A is Src[2].
struct MatrixShape {
  Precision A, B;
  unsigned Depth = 0, Rows = 0;

  /// The products that each of the Depth steps adds up.
  unsigned productsPerStep() const {
    return std::min(8u, 32 / std::max(A.Bits, B.Bits));
  }
};

/// Indices of instructions.
using Targets = llvm::SmallVector<uint32_t, 1>;

struct Instruction {
  enum class Combine : uint8_t { Each, Any, All };

  Unit Executor = Unit::Control;
  Opcode Op = Opcode::None;
  uint8_t ExecSize = 1, MaskOffset = 0, IssueSlots = 1;
  bool NoMask = false, Saturate = false, InvertPredicate = false;
  Combine PredicateCombine = Combine::Each;
  /// The relation of cmp, or the truth table of bfn.
  uint8_t Function = 0;
  Operand Predicate;
  /// SecondDst takes a carry, a borrow or the high half of a product.
  Operand Dst, SecondDst;
  llvm::SmallVector<Operand, 3> Src;
  /// In Program::Details, to keep the common instructions small.
  uint32_t Detail = 0;
};

using Detail = std::variant<std::string, Targets, MemoryMessage, Block2DMessage,
                            ImageMessage, MatrixShape>;

/// Where an instruction came from.
struct Origin {
  llvm::StringRef Text;
  unsigned Line;
  /// From the last .file and .loc, if any.
  llvm::StringRef SourceFile;
  unsigned SourceLine;
};

/// Bytes of a thread's storage.
struct Span {
  uint32_t Offset, Size;
};

/// A variable that starts with bytes of the payload.
struct Input {
  Span Variable;
  uint32_t PayloadOffset;
};

/// Where the predefined variables lie in a thread's storage.
namespace predefined {
constexpr uint32_t R0 = 0, Sr0 = 64, Cr0 = 80, Ce0 = 92, HwId = 96, Tsc = 104,
                   End = 128;
} // namespace predefined

struct Program {
  std::vector<Instruction> Instructions;
  /// One for each instruction.
  std::vector<Origin> Origins;
  std::vector<Detail> Details;
  /// What a thread starts with: junk, apart from the immediates.
  std::vector<uint8_t> Storage;
  std::vector<Input> Inputs;
  /// The variables whose address is taken. An address holds an index into this
  /// list above a 16-bit offset, so an access is checked against its variable.
  std::vector<Span> Addressed;
  uint32_t SimdSize = 0, PerThreadInputSize = 0, SpillMemOffset = 0;

  template <typename T> const T &detail(const Instruction &I) const {
    return std::get<T>(Details[I.Detail]);
  }
};

} // namespace kernelcc::runner::sim

#endif
