#include "target/vulkan/FunctionWriter.h"
#include "passes/Diagnostics.h"
#include "target/vulkan/Opcodes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace kernelcc;
using spv::Op;
using spv::StorageClass;

SpirvId FunctionWriter::id(Value *V) {
  if (auto *C = dyn_cast<Constant>(V))
    return Out.constant(C);
  return Ids.at(V);
}

Words FunctionWriter::ids(User::op_range Values) {
  Words All;
  for (Value *V : Values)
    All.push_back(id(V));
  return All;
}

void FunctionWriter::emit(Op Op, ArrayRef<Word> Operands) {
  Out.add(Section::Code, Op, Operands);
}

SpirvId FunctionWriter::compute(Op Op, SpirvId Type, ArrayRef<Word> Operands) {
  return Out.addValue(Section::Code, Op, Type, Operands);
}

/// A pointer to the part of \p Variable that \p Indices lead to, a \p Type.
FunctionWriter::Pointer FunctionWriter::chain(const SpirvVariable &Variable,
                                              SpirvId Type,
                                              ArrayRef<Word> Indices) {
  if (Variable.Class != StorageClass::Function)
    Result.Variables[Variable.Id] = Variable.Class;
  if (Indices.empty())
    return {Variable.Id, Variable.Class};
  Words Operands = {Variable.Id};
  append_range(Operands, Indices);
  return {compute(Op::OpAccessChain, Out.pointerType(Variable.Class, Type),
                  Operands),
          Variable.Class};
}

SpirvId FunctionWriter::load(const SpirvVariable &Variable, SpirvId Type,
                             ArrayRef<Word> Indices) {
  return compute(Op::OpLoad, Type, {chain(Variable, Type, Indices).Id});
}

FunctionWriter::Pointer FunctionWriter::address(const ElementAccess &Access) {
  SpirvId Type = Out.type(Access.Element);
  if (auto *Alloca = dyn_cast<AllocaInst>(Access.Object)) {
    if (Alloca->getAllocatedType() == Access.Element)
      return {id(Alloca), StorageClass::Function};
    return chain({id(Alloca)}, Type, {id(Access.Index)});
  }
  View Array = Globals.view(*Access.Object, Access.Element);
  SpirvId Index = id(Access.Index);
  if (Array.Variable.Class != StorageClass::StorageBuffer)
    return chain(Array.Variable, Type, {Index});
  if (Array.FirstElement)
    Index = compute(Op::OpIAdd, Out.wordType(),
                    {Index, Out.number(Array.FirstElement)});
  return chain(Array.Variable, Type, {Out.number(0), Index});
}

SpirvId FunctionWriter::writeAtomic(Instruction &I, Pointer At, Type *Element) {
  if (Element->isIntegerTy(64))
    Out.require(spv::Capability::Int64Atomics);
  SpirvId Type = Out.type(Element);
  SpirvId Scope =
      Out.number(At.Class == StorageClass::Workgroup ? spv::Scope::Workgroup
                                                     : spv::Scope::Device);
  SpirvId Relaxed = Out.number(spv::MemorySemanticsMask::MaskNone);
  if (isa<LoadInst>(I))
    return compute(Op::OpAtomicLoad, Type, {At.Id, Scope, Relaxed});
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    emit(Op::OpAtomicStore,
         {At.Id, Scope, Relaxed, id(Store->getValueOperand())});
    return 0;
  }
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return compute(*atomicOpcode(Update->getOperation()), Type,
                   {At.Id, Scope, Relaxed, id(Update->getValOperand())});
  auto &Swap = cast<AtomicCmpXchgInst>(I);
  SpirvId Expected = id(Swap.getCompareOperand());
  SpirvId Old = compute(
      Op::OpAtomicCompareExchange, Type,
      {At.Id, Scope, Relaxed, Relaxed, id(Swap.getNewValOperand()), Expected});
  SpirvId Swapped =
      compute(Op::OpIEqual, Out.type(Op::OpTypeBool), {Old, Expected});
  return compute(Op::OpCompositeConstruct, Out.type(I.getType()),
                 {Old, Swapped});
}

SpirvId FunctionWriter::writeAccess(Instruction &I,
                                    const ElementAccess &Access) {
  Pointer At = address(Access);
  if (I.isAtomic())
    return writeAtomic(I, At, Access.Element);
  Words Operands = {At.Id};
  if (auto *Store = dyn_cast<StoreInst>(&I))
    Operands.push_back(id(Store->getValueOperand()));
  if (I.isVolatile())
    Operands.push_back(spv::MemoryAccessMask::Volatile);
  if (isa<LoadInst>(I))
    return compute(Op::OpLoad, Out.type(I.getType()), Operands);
  emit(Op::OpStore, Operands);
  return 0;
}

/// Drivers rearrange float arithmetic freely unless they are told not to.
static bool mustBeExact(const Instruction &I) {
  // Otherwise narrowing and widening again cancel.
  if (isa<FPTruncInst, FPExtInst>(I))
    return true;
  if (!isa<FPMathOperator>(I) || isa<SelectInst, FCmpInst>(I) || asPrimitive(I))
    return false;
  return !I.hasAllowReassoc();
}

SpirvId FunctionWriter::writeOperation(Instruction &I, Op Op,
                                       ArrayRef<Word> Operands) {
  SpirvId Id = compute(Op, Out.type(I.getType()), Operands);
  if (mustBeExact(I))
    Out.decorate(Id, spv::Decoration::NoContraction);
  if (isa<FPTruncInst>(I))
    Result.RoundedWidths.insert(I.getType()->getScalarSizeInBits());
  return Id;
}

SpirvId FunctionWriter::writeCall(CallInst &Call) {
  if (std::optional<CallOpcode> Direct = callOpcode(Call)) {
    Words Operands;
    if (Direct->Op == Op::OpExtInst)
      Operands = {Out.import("GLSL.std.450"), Direct->Extended};
    for (unsigned Index : seq(Direct->Operands))
      Operands.push_back(id(Call.getArgOperand(Index)));
    return writeOperation(Call, Direct->Op, Operands);
  }
  if (std::optional<Primitive> P = asPrimitive(Call))
    return writePrimitive(Call, *P);

  const WrittenFunction &Callee = Callees.at(Call.getCalledFunction());
  for (const auto &Variable : Callee.Variables)
    Result.Variables.insert(Variable);
  Result.RoundedWidths.set_union(Callee.RoundedWidths);
  Words Operands = ids(Call.args());
  Operands.insert(Operands.begin(), Callee.Id);
  return compute(Op::OpFunctionCall, Out.type(Call.getType()), Operands);
}

/// The constant indices of an instruction that inserts or extracts.
static Words memberPath(const Instruction &I) {
  if (const auto *Extract = dyn_cast<ExtractValueInst>(&I))
    return Words(Extract->idx_begin(), Extract->idx_end());
  if (const auto *Insert = dyn_cast<InsertValueInst>(&I))
    return Words(Insert->idx_begin(), Insert->idx_end());
  return {
      cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1))->getZExtValue()};
}

/// Returns the id of the result, or 0.
SpirvId FunctionWriter::writeValue(Instruction &I) {
  if (auto *Call = dyn_cast<CallInst>(&I))
    return writeCall(*Call);
  if (std::optional<Op> Direct = directOpcode(I))
    return writeOperation(I, *Direct, ids(I.operands()));
  if (std::optional<ElementAccess> Access = asElementAccess(I))
    return writeAccess(I, *Access);

  bool Inserts = isa<InsertElementInst, InsertValueInst>(I);
  Words Operands = memberPath(I);
  Operands.insert(Operands.begin(), id(I.getOperand(0)));
  if (Inserts)
    Operands.insert(Operands.begin(), id(I.getOperand(1)));
  return compute(Inserts ? Op::OpCompositeInsert : Op::OpCompositeExtract,
                 Out.type(I.getType()), Operands);
}

void FunctionWriter::writePhi(PHINode &Phi) {
  const size_t FirstOperand = Out.codeSize() + 3;
  Words Operands;
  // A switch has an edge for each case, but SPIR-V names a block once.
  SmallPtrSet<BasicBlock *, 4> Seen;
  for (auto [Block, Value] : zip(Phi.blocks(), Phi.incoming_values())) {
    if (!Seen.insert(Block).second)
      continue;
    Incoming.push_back({FirstOperand + Operands.size(), Value});
    Operands.append({0, id(Block)});
  }
  Ids[&Phi] = compute(Op::OpPhi, Out.type(Phi.getType()), Operands);
}

void FunctionWriter::writeTerminator(Instruction &I, const Construct &Heads) {
  if (Heads.Continue)
    emit(Op::OpLoopMerge,
         {id(Heads.Merge), id(Heads.Continue), spv::LoopControlMask::MaskNone});
  else if (Heads.Merge)
    emit(Op::OpSelectionMerge,
         {id(Heads.Merge), spv::SelectionControlMask::MaskNone});

  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Words Operands = {id(Switch->getCondition()), id(Switch->getDefaultDest())};
    for (SwitchInst::CaseHandle Case : Switch->cases()) {
      appendLiteral(Operands, Case.getCaseValue()->getValue());
      Operands.push_back(id(Case.getCaseSuccessor()));
    }
    emit(Op::OpSwitch, Operands);
  } else if (isa<ReturnInst>(I)) {
    emit(I.getNumOperands() ? Op::OpReturnValue : Op::OpReturn,
         ids(I.operands()));
  } else if (isa<UnreachableInst>(I)) {
    emit(Op::OpUnreachable);
  } else if (I.getNumSuccessors() == 1) {
    emit(Op::OpBranch, {id(I.getSuccessor(0))});
  } else {
    emit(Op::OpBranchConditional,
         {id(cast<BranchInst>(I).getCondition()), id(I.getSuccessor(0)),
          id(I.getSuccessor(1))});
  }
}

void FunctionWriter::writeLine(const Instruction &I) {
  const DILocation *Here = I.getDebugLoc();
  if (!WithLines || !Here || !Here->getLine() || Here == Line)
    return;
  Line = Here;
  emit(Op::OpLine,
       {Out.string(Here->getFilename()), Here->getLine(), Here->getColumn()});
}

/// Everything up to the first block's code.
void FunctionWriter::writeHeader() {
  SpirvId Returned = Out.type(F.getReturnType());
  SpirvId Signature = isKernel(F) ? Out.type(Op::OpTypeFunction, {Returned})
                                  : Out.type(F.getFunctionType());
  Result.Id = compute(Op::OpFunction, Returned,
                      {spv::FunctionControlMask::MaskNone, Signature});
  if (WithLines)
    Out.name(Result.Id, sourceName(F));
  if (!isKernel(F))
    for (Argument &Arg : F.args())
      Ids[&Arg] = compute(Op::OpFunctionParameter, Out.type(Arg.getType()), {});

  for (BasicBlock &Block : F)
    Ids[&Block] = Out.newId();
  emit(Op::OpLabel, {id(&F.getEntryBlock())});
  for (Instruction &I : F.getEntryBlock()) {
    if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
      SpirvId Type = Out.pointerType(StorageClass::Function,
                                     Out.type(Alloca->getAllocatedType()));
      Ids[Alloca] = compute(Op::OpVariable, Type, {StorageClass::Function});
    }
  }
}

WrittenFunction FunctionWriter::write() {
  Constructs Structure = readConstructs(F);
  writeHeader();
  for (BasicBlock &Block : F) {
    if (!Block.isEntryBlock())
      emit(Op::OpLabel, {id(&Block)});
    Line = nullptr;
    for (Instruction &I : Block) {
      if (auto *Phi = dyn_cast<PHINode>(&I)) {
        writePhi(*Phi);
        continue;
      }
      // Addresses and handles are made where they are used.
      if (isa<PointerType, TargetExtType>(I.getType()))
        continue;
      writeLine(I);
      if (I.isTerminator())
        writeTerminator(I, Structure.lookup(&Block));
      else if (SpirvId Id = writeValue(I))
        Ids[&I] = Id;
    }
  }
  emit(Op::OpFunctionEnd);
  for (auto [At, Value] : Incoming)
    Out.patchCode(At,
                  isa<UndefValue>(Value)
                      ? Out.constant(Op::OpUndef, Out.type(Value->getType()))
                      : id(Value));
  return std::move(Result);
}
