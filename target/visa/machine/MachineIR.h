//===----------------------------------------------------------------------===//
// vISA in memory. A variable is untyped bytes; each operand says how it views
// them, and the printer declares the aliases that this takes. Nothing here
// knows whether a lane is a work-item or an element of a long vector.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_VISA_MACHINE_MACHINEIR_H
#define KERNELCC_TARGET_VISA_MACHINE_MACHINEIR_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Instruction;
} // namespace llvm

namespace kernelcc::visa {

/// BF is bfloat16, for matrices. UV is an immediate of eight 4-bit elements.
enum class DataType : uint8_t { UB, B, UW, W, UD, D, UQ, Q, HF, F, DF, BF, UV };

unsigned bytesOf(DataType Ty);
llvm::StringRef nameOf(DataType Ty);
DataType integerType(unsigned Bytes, bool IsSigned);
inline bool isFloat(DataType Ty) {
  return Ty >= DataType::HF && Ty <= DataType::DF;
}
inline bool isSigned(DataType Ty) {
  return Ty <= DataType::Q && static_cast<unsigned>(Ty) % 2;
}

enum class Storage : uint8_t { General, Flag, Address, Surface, Sampler };

/// Which other variables one may be coalesced with.
enum class Sharing : uint8_t {
  None,
  /// Each byte belongs to one lane, and only changes while that lane is active.
  PerLane,
  /// It is written whichever lanes are active.
  PerThread,
};

using VariableId = unsigned;

struct Variable {
  /// The printer makes it unique, unless it is predefined: `%r0`.
  std::string Name;
  Storage Class = Storage::General;
  /// In bytes if it is general, else in elements.
  unsigned Size = 1;
  unsigned AlignBytes = 1;
  Sharing Shares = Sharing::None;
  /// Where it is in the register file when the thread starts, if it is there.
  std::optional<unsigned> InputOffset;

  bool isPredefined() const { return !Name.empty() && Name.front() == '%'; }
};

enum class Modifier : uint8_t { None, Negate, Abs, NegateAbs, Not };

struct Operand {
  enum Form : uint8_t {
    Null,
    Immediate,
    /// Elements of Var, Stride apart. With a Width, rows are RowStride apart.
    Region,
    /// Bytes of Var that a message reads or writes, from a register's start.
    Raw,
    /// A region of Var at the address in element Offset of the variable Index.
    /// With a Width, each row has its own address. Bits is added, in bytes.
    Indirect,
    AddressOf,
    /// A flag, address, surface or sampler variable.
    Named,
    /// The block, or the entry of Kernel::Symbols, with the number Index.
    Label,
    Symbol,
  };

  Form Is = Null;
  DataType Ty = DataType::UD;
  Modifier Mod = Modifier::None;
  uint8_t Stride = 0, Width = 0, RowStride = 0;
  VariableId Var = 0;
  /// In bytes, unless it is indirect.
  unsigned Offset = 0;
  unsigned Bytes = 0;
  unsigned Index = 0;
  uint64_t Bits = 0;

  static Operand immediate(uint64_t Bits, DataType Ty = DataType::UD);
  static Operand region(VariableId Var, DataType Ty, unsigned Stride,
                        unsigned OffsetBytes = 0);
  static Operand raw(VariableId Var, DataType Ty, unsigned Bytes,
                     unsigned OffsetBytes = 0);
  static Operand named(VariableId Var);
  static Operand numbered(Form Is, unsigned Index);

  bool hasVariable() const { return Is >= Region && Is <= Named; }
  unsigned strideBytes() const { return Stride * bytesOf(Ty); }
  /// The same elements' bytes from \p OffsetBytes on, as a type no wider.
  Operand as(DataType Narrow, unsigned OffsetBytes = 0) const;
  /// The region that starts \p Lanes further on.
  Operand skip(unsigned Lanes) const;
};

enum class Opcode : uint8_t {
#define VISA_OPCODE(Enumerator, Mnemonic, Results, Kind, Needs, Syntax)        \
  Enumerator,
#include "target/visa/machine/Opcodes.def"
};

/// See Opcodes.def.
struct OpcodeInfo {
  enum Kind { Alu, Message, Effect, Pseudo };
  llvm::StringLiteral Mnemonic;
  unsigned Results;
  Kind Is;
  llvm::StringLiteral Needs, Syntax;
};

const OpcodeInfo &infoOf(Opcode Op);

/// The channels that an instruction runs on.
struct Channels {
  unsigned Count = 1, First = 0;
  bool NoMask = true;
};

struct Inst {
  Opcode Op;
  Channels Lanes;
  llvm::SmallVector<Operand, 3> Operands;
  /// A flag, perhaps with Modifier::Not, or null.
  Operand Predicate;
  bool Saturate = false;
  /// What is printed right after the mnemonic, and for `%S`.
  std::string Suffix, Shape;
  const llvm::Instruction *Source = nullptr;

  llvm::ArrayRef<Operand> results() const {
    return llvm::ArrayRef(Operands).take_front(infoOf(Op).Results);
  }
  llvm::ArrayRef<Operand> sources() const {
    return llvm::ArrayRef(Operands).drop_front(infoOf(Op).Results);
  }
};

struct Block {
  std::string Name;
  /// Whether the kernel or one of its subroutines starts here.
  bool IsEntry = false;
  unsigned LoopDepth = 0;
  std::vector<Inst> Insts;
  /// Until lowerBranches: the next block, or those for lanes where Condition
  /// is set and clear. Only the last block of a loop may lead backwards.
  llvm::SmallVector<unsigned, 2> Successors;
  Operand Condition;
  /// Whether Condition has the same value in all channels, active or not.
  bool BranchesAsOne = false;
  const llvm::Instruction *BranchSource = nullptr;
};

/// The bytes of a variable from Begin up to End.
struct ByteRange {
  unsigned Begin, End;
  unsigned size() const { return End - Begin; }
  bool contains(ByteRange Other) const {
    return Begin <= Other.Begin && Other.End <= End;
  }
  bool overlaps(ByteRange Other) const {
    return Begin < Other.End && Other.Begin < End;
  }
};

struct Kernel {
  std::string Name;
  unsigned SimdWidth = 0, Registers = 0, RegisterBytes = 0;
  /// The size of the inputs that differ between threads, if the kernel has to
  /// load its own inputs.
  unsigned PerThreadInputBytes = 0;
  /// Scratch memory that each thread keeps for itself, below any spills.
  unsigned ScratchBytes = 0;
  std::vector<Variable> Variables;
  std::vector<Block> Blocks;
  std::vector<std::string> Symbols;

  VariableId add(Variable V) {
    Variables.push_back(std::move(V));
    return Variables.size() - 1;
  }
  /// All that operand \p O of \p I may touch in its variable.
  ByteRange extent(const Inst &I, const Operand &O) const;
};

} // namespace kernelcc::visa

#endif
