#ifndef KERNELCC_TARGET_VULKAN_FUNCTIONWRITER_H
#define KERNELCC_TARGET_VULKAN_FUNCTIONWRITER_H

#include "passes/control-flow/Constructs.h"
#include "target/vulkan/Resources.h"

namespace kernelcc {

/// What the rest of a module needs to know about a function's code.
struct WrittenFunction {
  SpirvId Id = 0;
  /// The global variables that it or its callees use.
  llvm::MapVector<SpirvId, spv::StorageClass> Variables;
  /// The widths of the floats that it or its callees round to.
  llvm::SmallSetVector<unsigned, 2> RoundedWidths;
};
using WrittenFunctions = llvm::DenseMap<llvm::Function *, WrittenFunction>;

/// Prints a function that verify-vulkan accepts, after its callees.
class FunctionWriter {
public:
  FunctionWriter(llvm::Function &F, SpirvModule &Out, Resources &Globals,
                 const ModuleLayout &Layout, const WrittenFunctions &Callees,
                 bool WithLines)
      : F(F), Out(Out), Globals(Globals), Layout(Layout), Callees(Callees),
        WithLines(WithLines) {}

  WrittenFunction write();

private:
  struct Pointer {
    SpirvId Id;
    spv::StorageClass Class;
  };

  // FunctionWriter.cpp
  SpirvId id(llvm::Value *V);
  Words ids(llvm::User::op_range Values);
  void emit(spv::Op Op, llvm::ArrayRef<Word> Operands = {});
  SpirvId compute(spv::Op Op, SpirvId Type, llvm::ArrayRef<Word> Operands);
  Pointer chain(const SpirvVariable &Variable, SpirvId Type,
                llvm::ArrayRef<Word> Indices);
  SpirvId load(const SpirvVariable &Variable, SpirvId Type,
               llvm::ArrayRef<Word> Indices = {});
  void writeHeader();
  void writeLine(const llvm::Instruction &I);
  void writePhi(llvm::PHINode &Phi);
  void writeTerminator(llvm::Instruction &I, const Construct &Heads);
  SpirvId writeValue(llvm::Instruction &I);
  SpirvId writeOperation(llvm::Instruction &I, spv::Op Op,
                         llvm::ArrayRef<Word> Operands);
  SpirvId writeCall(llvm::CallInst &Call);
  Pointer address(const ElementAccess &Access);
  SpirvId writeAccess(llvm::Instruction &I, const ElementAccess &Access);
  SpirvId writeAtomic(llvm::Instruction &I, Pointer At, llvm::Type *Element);

  // PrimitiveWriter.cpp
  SpirvId writePrimitive(llvm::CallInst &Call, Primitive P);
  SpirvId pushConstant(unsigned OffsetBytes);
  SpirvId writeLaunchQuery(llvm::CallInst &Call, Primitive P);
  SpirvId writeArgumentWord(llvm::CallInst &Call);
  void writeBarrier(llvm::CallInst &Call, Primitive P);
  SpirvId writeCrossLane(llvm::CallInst &Call, Primitive P);
  SpirvId writeImageAccess(llvm::CallInst &Call, Primitive P);
  SpirvId writeImageSize(llvm::CallInst &Call);

  llvm::Function &F;
  SpirvModule &Out;
  Resources &Globals;
  const ModuleLayout &Layout;
  const WrittenFunctions &Callees;
  bool WithLines;
  WrittenFunction Result;
  llvm::DenseMap<llvm::Value *, SpirvId> Ids;
  /// Each phi's incoming values, which may not have been written yet, as the
  /// places in the code that await their ids.
  llvm::SmallVector<std::pair<size_t, llvm::Value *>> Incoming;
  const llvm::DILocation *Line = nullptr;
};

} // namespace kernelcc

#endif
