#ifndef KERNELCC_TARGET_VISA_SELECT_BUILDER_H
#define KERNELCC_TARGET_VISA_SELECT_BUILDER_H

#include "target/visa/machine/MachineIR.h"
#include "llvm/ADT/DenseMap.h"
#include <array>

namespace kernelcc::visa {

/// One scalar of each work-item of a thread. A thread wider than its messages
/// keeps it in two slices, so that each can be part of a message's payload. A
/// uniform one is an immediate or has stride 0.
struct Scalar {
  Scalar() = default;
  Scalar(const Operand &All) : Slices{All, All} {}

  const Operand &front() const { return Slices.front(); }
  DataType type() const { return front().Ty; }
  bool isNull() const { return front().Is == Operand::Null; }
  bool isImmediate() const { return front().Is == Operand::Immediate; }
  bool isFlag() const { return front().Is == Operand::Named; }
  bool isUniform() const { return !isFlag() && !front().Stride; }

  Scalar as(DataType Narrow, unsigned OffsetBytes = 0) const;
  Scalar withSign(bool IsSigned) const;
  Scalar with(Modifier Mod) const;
  Scalar negated() const;
  Scalar inverted() const;

  std::array<Operand, 2> Slices;
};

using Elements = llvm::SmallVector<Scalar, 1>;

inline Scalar immediate(uint64_t Bits, DataType Ty = DataType::D) {
  return Operand::immediate(Bits, Ty);
}

/// What sets an instruction apart beyond its opcode and operands.
struct Extras {
  std::string Suffix = {};
  Scalar Predicate = {};
  bool Saturate = false;
  /// Run all lanes, or one, whichever are active.
  bool AllLanes = false, OneLane = false;
};

/// Appends instructions to a kernel that has one work-item in each lane.
class Builder {
public:
  Builder(Kernel &K, unsigned MessageLanes)
      : K(K), SliceLanes(std::min(K.SimdWidth, MessageLanes)),
        IsEsimd(K.SimdWidth == 1) {}

  unsigned simdWidth() const { return K.SimdWidth; }
  unsigned sliceLanes() const { return SliceLanes; }
  unsigned sliceCount() const { return K.SimdWidth / SliceLanes; }
  unsigned registerBytes() const { return K.RegisterBytes; }
  /// The thread's channels, in groups of at most \p MaxLanes and a slice.
  llvm::SmallVector<Channels, 4> groups(unsigned MaxLanes = 32) const;
  /// The same, or a single lane if \p S is uniform.
  llvm::SmallVector<Channels, 4> groupsOf(const Scalar &S,
                                          unsigned MaxLanes = 32) const {
    return S.isUniform() ? llvm::SmallVector<Channels, 4>(1) : groups(MaxLanes);
  }

  /// With one work-item in a thread, no lane is ever masked off, and the width
  /// is that of the vector operation at hand.
  bool isEsimd() const { return IsEsimd; }
  void setWidth(unsigned Lanes) { K.SimdWidth = SliceLanes = Lanes; }

  void setBlock(unsigned Number, unsigned ConstantsIn);
  /// Where the next instructions come from, and what their results are called.
  void setSource(const llvm::Instruction *I, std::string Name);

  VariableId variable(unsigned Bytes, Sharing Shares, unsigned AlignBytes = 0);
  /// A new scalar. One of bytes takes words, and is written as words.
  Scalar scalar(DataType Ty, bool IsUniform);
  /// \p Count new scalars as the rows of one variable for each slice.
  Elements rows(DataType Ty, unsigned Count, bool IsUniform);
  Scalar flag(bool OneLane = false);
  Operand state(Storage Class, unsigned Count = 1);
  /// The part of \p S that starts at lane \p First.
  Operand part(const Scalar &S, unsigned First) const;

  Inst &append(Opcode Op, Channels Lanes, llvm::ArrayRef<Operand> Operands,
               std::string Suffix = {});
  Inst &last() { return K.Blocks[Current].Insts.back(); }
  void emit(Opcode Op, const Scalar &Result, llvm::ArrayRef<Scalar> Sources,
            const Extras &X = {});
  /// The same into a new scalar, which is uniform if the sources are.
  Scalar compute(Opcode Op, DataType Ty, llvm::ArrayRef<Scalar> Sources,
                 const Extras &X = {});
  /// Says that \p S is about to be written in pieces.
  void undefine(const Scalar &S);
  void copy(const Scalar &To, const Scalar &From);
  /// Copies all the rows of a variable.
  void copyRows(llvm::ArrayRef<Scalar> To, llvm::ArrayRef<Scalar> From);
  /// Whether \p Values are all the rows of a variable, in order.
  bool areAllRows(llvm::ArrayRef<Scalar> Values) const;

  /// Puts an immediate in a register, once for all the blocks that share a home
  /// for constants.
  Scalar inRegister(const Scalar &S);
  unsigned constantHome() const { return ConstantHome; }
  Operand atConstantHome(llvm::function_ref<Operand()> Make);
  /// 0, 1, 2... in all lanes, active or not.
  Scalar laneNumbers();

  /// \p Values for \p Lanes, one after another and \p RowBytes apart from the
  /// start of a register. Each lane takes \p LaneBytes of a row.
  Operand payload(llvm::ArrayRef<Scalar> Values, Channels Lanes,
                  unsigned LaneBytes, unsigned RowBytes);
  /// The same as most messages want it: a dword or more, and whole registers.
  Operand payload(llvm::ArrayRef<Scalar> Values, Channels Lanes);
  /// A new variable for a message to write.
  Operand response(DataType Ty, unsigned Bytes, bool IsUniform);

private:
  std::optional<Operand> findPayload(llvm::ArrayRef<Scalar> Values,
                                     Channels Lanes, unsigned LaneBytes,
                                     unsigned RowBytes) const;
  Operand wholeOf(const Operand &Row) const;

  Kernel &K;
  unsigned SliceLanes;
  bool IsEsimd;
  unsigned Current = 0, ConstantHome = 0;
  const llvm::Instruction *Source = nullptr;
  std::string Hint;
  llvm::DenseMap<std::tuple<unsigned, unsigned, uint64_t>, Operand> Constants;
  llvm::DenseMap<unsigned, Scalar> LaneNumbers;
};

/// The type in which a scalar of \p Ty is written and copied.
inline DataType storedType(DataType Ty) {
  return bytesOf(Ty) == 1 ? integerType(2, isSigned(Ty)) : Ty;
}

} // namespace kernelcc::visa

#endif
