//===----------------------------------------------------------------------===//
// Instruction selection, for the files of this folder only.
//
// Each IR value is a list of scalars, so that casts and moves of elements are
// free. Every instruction is translated, in the order of the blocks. One may
// look through its operands to fold them; what that leaves unused, and the many
// copies, are for the machine transforms to remove.
//
// A boolean is a flag if it is divergent, and otherwise, or in a phi, a mask: a
// dword of all zeros or all ones.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_VISA_SELECT_SELECTOR_H
#define KERNELCC_TARGET_VISA_SELECT_SELECTOR_H

#include "target/visa/esimd/Packer.h"
#include "target/visa/select/ControlFlow.h"
#include "target/visa/select/Select.h"
#include "llvm/IR/IntrinsicInst.h"

namespace kernelcc::visa {

/// The type of a scalar or of a vector's elements; integers are signed.
DataType dataTypeOf(const llvm::Type *Ty);

Elements constantElements(const llvm::Constant *C, Slice S);

class Selector {
public:
  Selector(Kernel &K, const KernelInterface &Interface,
           const TargetDescription &T, const CodeGenOptions &Options);
  void run();

private:
  struct Routine {
    unsigned Entry = 0;
    Elements Result;
  };

  // Selector.cpp: routines, blocks, phis and values.
  void declareInputs();
  void declareRoutine(llvm::Function &F);
  void selectRoutine(llvm::Function &F);
  void selectBlock(const llvm::BasicBlock &IRBlock);
  void select(const llvm::Instruction &I);
  Elements selectValue(const llvm::Instruction &I);
  Elements selectPrimitive(const llvm::CallInst &Call, Primitive P);
  Elements selectInput(const llvm::CallInst &Call);
  Elements selectCall(const llvm::CallInst &Call);
  Elements selectPhi(const llvm::PHINode &Phi);
  const Elements &incoming(const llvm::PHINode &Phi);
  void selectTerminator(const llvm::Instruction &Terminator);
  void keepForLeavers(const llvm::Instruction &I);
  void assign(llvm::ArrayRef<Scalar> To, const llvm::Value *From);
  void assign(llvm::ArrayRef<Scalar> To, llvm::ArrayRef<Scalar> From);
  Elements elements(const llvm::Value *V);
  Scalar scalar(const llvm::Value *V) {
    return isSliced(V) ? Pack.source(elements(V, *Within))
                       : elements(V).front();
  }
  bool isUniform(const llvm::Value *V) const {
    return !isSliced(V) && !Flow->isDivergentIn(V, Current);
  }
  Scalar resultOf(const llvm::Instruction &I, bool IsSigned = true);
  /// \p V if it is an instruction whose operands may be read here instead.
  const llvm::Instruction *lookThrough(const llvm::Value *V) const;
  /// The same, if doing its work in its one user would save it.
  const llvm::Instruction *absorb(const llvm::Value *V) const;

  // Booleans.cpp
  Scalar flag(const llvm::Value *V, bool OneLane = false);
  Scalar mask(const llvm::Value *V);
  Scalar maskOfFlag(const Scalar &Flag, bool IsUniform);
  Scalar plainFlag(const Scalar &Flag, bool OneLane);
  Scalar combineFlags(Opcode Op, Scalar Left, Scalar Right, bool OneLane);
  Scalar compareToFlag(llvm::CmpInst::Predicate Predicate, Scalar Left,
                       Scalar Right, const Extras &How);
  Scalar compareLongs(const llvm::CmpInst &Compare, const Extras &How);
  Scalar emitCompare(const llvm::CmpInst &Compare, const Extras &How);
  std::pair<Scalar, Scalar> compared(const llvm::CmpInst &Compare);
  std::optional<Scalar> compareToMask(const llvm::Value *V);
  Scalar branchFlag(const llvm::Value *V);
  Elements selectBoolean(const llvm::Instruction &I);
  Scalar selectLogicOfBooleans(Opcode Op, const llvm::Instruction &I,
                               const llvm::Value *Right);
  Scalar selectChoice(const llvm::SelectInst &Select);
  void choose(const Scalar &Result, const Scalar &Flag, Scalar IfSet,
              Scalar IfClear);

  // Integers.cpp
  Scalar integer(const llvm::Value *V, bool IsSigned);
  Scalar partOf(const llvm::Value *V, DataType Ty);
  std::optional<Scalar> asWord(const llvm::Value *V);
  Scalar addend(const llvm::Value *V, bool Negates = false);
  Scalar selectInteger(const llvm::BinaryOperator &I);
  Scalar selectAdd(const llvm::BinaryOperator &I);
  bool selectMultiplyAdd(const Scalar &Result, const llvm::Value *Product,
                         const llvm::Value *Other);
  Scalar selectMultiply(const llvm::BinaryOperator &I);
  Scalar selectLongMultiply(const llvm::BinaryOperator &I);
  Scalar selectLogic(const llvm::BinaryOperator &I);
  bool selectBfn(const Scalar &Result, const llvm::BinaryOperator &I);
  Scalar selectIntegerCast(const llvm::CastInst &Cast);
  Scalar selectIntegerIntrinsic(const llvm::IntrinsicInst &Call);
  Scalar binary(Opcode Op, const Scalar &Result, Scalar Left, Scalar Right);
  Scalar threeSource(const Scalar &S);
  bool splitsLong(const llvm::Value *V) const;

  // Floats.cpp
  Scalar real(const llvm::Value *V);
  Scalar selectFloat(const llvm::Instruction &I);
  bool contract(const llvm::Instruction &Sum,
                llvm::SmallVectorImpl<Scalar> &Terms);
  void emitFloat(const llvm::Instruction &I, const Scalar &Result,
                 bool Saturate);
  const llvm::Value *saturated(const llvm::Instruction &I) const;

  // Vectors.cpp
  Elements selectBitCast(const llvm::CastInst &Cast);
  std::optional<Scalar> joined(llvm::ArrayRef<Scalar> Parts, DataType Ty) const;
  Scalar joinBits(llvm::ArrayRef<Scalar> Parts, DataType Ty, bool IsUniform);
  Elements selectShuffle(const llvm::ShuffleVectorInst &Shuffle);
  Scalar selectExtract(const llvm::ExtractElementInst &Extract);
  Elements selectInsert(const llvm::InsertElementInst &Insert);
  Elements newArray(DataType Ty, unsigned Count, bool IsUniform);
  Elements toArray(llvm::ArrayRef<Scalar> Values, bool IsUniform);
  bool isInArray(const Scalar &S) const;
  Elements readyForIndexing(const llvm::Instruction &I, Elements Parts);
  Scalar offsetInArray(const llvm::Value *Index, llvm::ArrayRef<Scalar> Rows);
  Operand indirect(const Operand &Start, const Operand &Offsets,
                   unsigned Lanes);
  void gather(const Scalar &Result, const Scalar &Start, const Scalar &Offsets,
              bool AllLanes = false);
  void scatter(const Scalar &Start, const Scalar &Offsets, const Scalar &Value);

  // Messages.cpp
  struct Access {
    Memory To;
    unsigned Argument;
    /// An offset, or the two words of an address.
    Elements Address;
    DataType Ty;
    unsigned Count;

    bool isUniform() const {
      return llvm::all_of(Address, std::mem_fn(&Scalar::isUniform));
    }
  };
  Access accessOf(const llvm::CallInst &Call);
  Operand surfaceOf(const Access &A);
  Operand bind(Storage Class, unsigned Index);
  Operand wordsPayload(llvm::ArrayRef<Scalar> Words, Channels Lanes);
  void sendLsc(const Access &A, Channels Lanes, const Operand &Data,
               bool IsStore);
  void sendLegacy(const Access &A, Channels Lanes, Operand Data, bool IsStore);
  void send(const Access &A, Channels Lanes, const Operand &Data, bool IsStore);
  void sendBlock(const llvm::CallInst &Call, const Operand &Data,
                 unsigned Bytes, bool IsStore);
  Elements selectLoad(const llvm::CallInst &Call);
  Elements selectUniformLoad(const Access &A);
  void selectStore(const llvm::CallInst &Call);
  void sendAtomic(const Access &A, AtomicKind Kind, Channels Lanes,
                  const Operand &Old, llvm::ArrayRef<Scalar> Value,
                  llvm::ArrayRef<Scalar> Expected);
  std::optional<Scalar> selectJointAtomic(const llvm::CallInst &Call,
                                          const Access &A, AtomicKind Kind);
  Elements selectAtomic(const llvm::CallInst &Call);
  Elements selectVariable(const llvm::CallInst &Call);
  void findScratch();
  Scalar selectPrivate(const llvm::CallInst &Call);
  void selectFence(unsigned Flags, FenceScope Scope);
  /// Runs \p Send for each group of at most \p MaxLanes, with a variable for
  /// \p Count rows, and returns the rows.
  Elements receive(DataType Ty, unsigned Count, unsigned MaxLanes,
                   llvm::function_ref<void(Channels, const Operand &)> Send);

  // Images.cpp
  Operand imageSurface(const llvm::Value *Image);
  void appendCoordinates(llvm::SmallVectorImpl<Operand> &Operands,
                         const llvm::CallInst &Call, unsigned Index,
                         Channels Lanes);
  Elements selectImageRead(const llvm::CallInst &Call, bool Samples);
  void selectImageWrite(const llvm::CallInst &Call);

  // SubGroups.cpp
  Operand wholeThread(const Scalar &S, std::optional<Scalar> Inactive = {});
  Scalar ofWholeThread(const Operand &All) const;
  Scalar ballot(const llvm::Value *Condition);
  Scalar laneOf(const llvm::Value *V, Scalar Lane, bool IsUniform);
  Scalar selectBroadcast(const llvm::CallInst &Call);
  Scalar scan(Scalar From, GroupOperation Operation, bool Reduces);
  Scalar firstLane(const Scalar &S);
  Operand firstAddress(llvm::ArrayRef<Scalar> Words, unsigned OffsetBytes = 0);
  Operand denseRows(llvm::ArrayRef<Scalar> Values);
  Elements rowsOf(const Operand &Dense, DataType Ty, unsigned Count) const;
  Elements selectBlockAccess(const llvm::CallInst &Call, bool IsStore);
  Elements selectBlock2D(const llvm::CallInst &Call, bool IsStore);
  Elements selectDpas(const llvm::CallInst &Call);

  // esimd/WideVectors.cpp
  /// As for __kcc_read_region.
  struct RegionShape {
    const llvm::Value *Offset;
    unsigned Count = 1;
    int RowStride = 0, Width = 1, Stride = 0;
    /// Set if Offset may be out of range.
    std::optional<unsigned> LastOffset = {};
  };
  Elements selectInEsimd(const llvm::Instruction &I);
  Elements elements(const llvm::Value *V, Slice S);
  /// Runs \p Select for each slice of a vector. Meanwhile scalar() and flag()
  /// give that slice of any vector, and the builder has its width.
  void inSlices(unsigned Count, unsigned Most,
                llvm::function_ref<void(Slice)> Select);
  bool isSliced(const llvm::Value *V) const {
    return Within && V->getType()->isVectorTy();
  }
  std::optional<Scalar> wideFlag(const llvm::Value *V);
  Elements selectLaneWise(const llvm::Instruction &I);
  Elements packIfIndexed(const llvm::Instruction &I, Elements Parts);
  Elements allocateFor(const llvm::PHINode &Phi);
  Scalar byteOffset(const llvm::Value *Index, std::optional<unsigned> Last,
                    DataType Ty);
  void inIndirectSlices(const Operand &Whole, const RegionShape &Shape,
                        llvm::function_ref<void(Slice, const Operand &)> Move);
  Elements readRegion(const llvm::Value *From, const RegionShape &Shape);
  Elements writeRegion(const llvm::Value *Old, const llvm::Value *Part,
                       const RegionShape &Shape);
  Elements readIndexed(const llvm::CallInst &Call);
  Elements writeIndexed(const llvm::CallInst &Call);
  Elements selectRegisterAccess(const llvm::CallInst &Call);
  Elements selectElement(const llvm::Instruction &I);

  // esimd/WideMessages.cpp
  Access advance(Access A, unsigned Bytes);
  Access spread(Access A, const Scalar &Offsets);
  void sendDwords(const Access &A, Slice S, const Operand &Data, bool IsStore);
  Elements loadDwords(const Access &A, unsigned Count, unsigned Most);
  Elements selectVectorAccess(const llvm::CallInst &Call);
  Elements selectWideMessage(const llvm::CallInst &Call);

  Kernel &K;
  const KernelInterface &Interface;
  const VisaFigures &Figures;
  const CodeGenOptions &Options;
  Builder B;
  Packer Pack;
  /// The part of ESIMD's vectors that is being selected, if any.
  std::optional<Slice> Within;
  /// How many operations on masks wideFlag() has looked through.
  unsigned LogicDepth = 0;

  Operand Header, Scratch, LocalMemory, SurfaceState, SamplerState;
  Scalar ScratchBase;
  std::array<Scalar, 3> LocalIds;
  std::map<std::pair<InputKind, unsigned>, VariableId> Inputs;
  llvm::DenseMap<const llvm::Function *, Routine> Routines;

  const ControlFlow *Flow = nullptr;
  const llvm::BasicBlock *Current = nullptr;
  llvm::DenseMap<const llvm::Value *, Elements> Values;
  /// What each phi's predecessors write.
  llvm::DenseMap<const llvm::Value *, Elements> Incoming;
  /// Each lane's last value, for use after a loop that lanes leave one by one.
  llvm::DenseMap<const llvm::Value *, Elements> LastValues;
  /// The flags made from compares and masks in the current block.
  llvm::DenseMap<std::pair<const llvm::Value *, unsigned>, Scalar> BlockFlags;
  /// The instructions that have taken in another, and are best left whole.
  llvm::DenseSet<const llvm::Instruction *> Fused;
  /// The variables whose rows are updated in place.
  llvm::DenseSet<VariableId> Arrays;
};

} // namespace kernelcc::visa

#endif
