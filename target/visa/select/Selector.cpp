#include "target/visa/select/Selector.h"
#include "passes/Diagnostics.h"
#include "target/visa/machine/Transforms.h"

using namespace llvm;

namespace kernelcc::visa {

DataType dataTypeOf(const Type *Ty) {
  Ty = Ty->getScalarType();
  if (Ty->isFloatingPointTy())
    return Ty->isHalfTy()    ? DataType::HF
           : Ty->isFloatTy() ? DataType::F
                             : DataType::DF;
  return Ty->isIntegerTy(1) ? DataType::D
                            : integerType(Ty->getIntegerBitWidth() / 8, true);
}

Selector::Selector(Kernel &K, const KernelInterface &Interface,
                   const TargetDescription &T, const CodeGenOptions &Options)
    : K(K), Interface(Interface), Figures(T.Visa), Options(Options),
      B(K, T.Visa.MessageLanes), Pack(K, B) {}

static std::string inputName(const Function &Kernel, InputKind Kind,
                             unsigned Argument) {
  static constexpr StringLiteral Names[] = {"",
                                            "",
                                            "global_offset",
                                            "enqueued_local_size",
                                            "local_size",
                                            "global_size",
                                            "num_groups",
                                            "work_dim",
                                            "printf_buffer",
                                            "",
                                            "_offset",
                                            "_snap",
                                            "_width",
                                            "_height",
                                            "_depth",
                                            "_layers",
                                            "_order",
                                            "_data_type"};
  StringRef Owner =
      Kind >= InputKind::Argument ? Kernel.getArg(Argument)->getName() : "";
  return (Owner + Names[static_cast<unsigned>(Kind)]).str();
}

void Selector::declareInputs() {
  auto Declare = [&](std::string Name, unsigned Bytes, unsigned AlignBytes,
                     std::optional<unsigned> Offset = {}) {
    return K.add({Name, Storage::General, Bytes, AlignBytes, {}, Offset});
  };
  Header =
      Operand::region(Declare("%r0", 32, K.RegisterBytes), DataType::UD, 0);
  Scratch = Operand::named(K.add({"%scratch", Storage::Surface, 1, 1, {}, {}}));
  LocalMemory = Operand::named(K.add({"%slm", Storage::Surface, 1, 1, {}, {}}));

  unsigned IdBytes = Interface.localIdBytes(K.SimdWidth, K.RegisterBytes);
  for (auto [Dimension, Ids] : zip(seq(Interface.LocalIdDimensions), LocalIds))
    for (Channels Lanes : B.groups()) {
      unsigned Offset = K.RegisterBytes +
                        Dimension * IdBytes / Interface.LocalIdDimensions +
                        2 * Lanes.First;
      Ids.Slices[Lanes.First > 0] = Ids.Slices[1] =
          Operand::region(Declare(std::string("local_id_") + "xyz"[Dimension],
                                  std::max(2 * Lanes.Count, K.RegisterBytes),
                                  K.RegisterBytes, Offset),
                          DataType::W, 1);
    }
  if (Figures.LoadsPayload)
    K.PerThreadInputBytes = IdBytes;
  for (auto &[Key, Field] : Interface.Payload)
    Inputs[Key] = Declare(inputName(*Interface.Kernel, Key.first, Key.second),
                          alignTo(Field.Bytes, 4), Field.AlignBytes,
                          K.RegisterBytes + IdBytes + Field.OffsetBytes);
}

Elements Selector::selectInput(const CallInst &Call) {
  auto Kind = constantOperand<InputKind>(Call, 0);
  unsigned Offset = constantOperand(Call, 2);
  DataType Ty = dataTypeOf(Call.getType());
  if (Kind == InputKind::GroupId) {
    static constexpr unsigned HeaderDwords[] = {1, 6, 7};
    return {Header.as(Ty, 4 * HeaderDwords[Offset / 4])};
  }
  if (Kind == InputKind::FirstLocalId)
    return {Operand::region(LocalIds[Offset / 4].front().Var, Ty, 0)};
  Elements Parts;
  for (unsigned Index : seq(elementCount(Call.getType())))
    Parts.push_back(Operand::region(Inputs[{Kind, constantOperand(Call, 1)}],
                                    Ty, 0, Offset + Index * bytesOf(Ty)));
  return Parts;
}

/// A subroutine shares its variables with its callers.
void Selector::declareRoutine(Function &F) {
  Routine &R = Routines[&F];
  R.Entry = K.Blocks.size();
  K.Blocks.resize(R.Entry + F.size() + 1);
  K.Blocks[R.Entry].IsEntry = true;
  if (isKernel(F))
    return;
  auto Declare = [&](Type *Ty, StringRef Name) {
    B.setSource(nullptr, Name.str());
    Elements Parts(Ty->isVoidTy() ? 0 : elementCount(Ty));
    for (Scalar &Part : Parts) {
      Part = B.scalar(dataTypeOf(Ty), false);
      for (const Operand &Slice : Part.Slices)
        K.Variables[Slice.Var].Shares = Sharing::None;
    }
    return Parts;
  };
  R.Result = Declare(F.getReturnType(), sourceName(F));
  for (const Argument &Arg : F.args())
    Values[&Arg] = Declare(Arg.getType(), Arg.getName());
}

Elements Selector::selectCall(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  for (auto [Parameter, Given] : zip(Callee->args(), Call.args()))
    assign(Elements(Values[&Parameter]), Given.get());
  const Routine &R = Routines[Callee];
  B.append(Opcode::Call, {K.SimdWidth, 0, false},
           Operand::numbered(Operand::Label, R.Entry));
  Elements Results;
  for (const Scalar &Returned : R.Result)
    B.copy(Results.emplace_back(B.scalar(Returned.type(), false)), Returned);
  return Results;
}

Elements constantElements(const Constant *C, Slice S) {
  Elements Parts;
  for (unsigned Index : seq(S.First, S.First + S.Count)) {
    const Constant *Element =
        C->getType()->isVectorTy() ? C->getAggregateElement(Index) : C;
    uint64_t Bits = 0;
    if (const auto *Integer = dyn_cast<ConstantInt>(Element))
      Bits = Integer->getSExtValue();
    else if (const auto *Real = dyn_cast<ConstantFP>(Element))
      Bits = Real->getValue().bitcastToAPInt().getZExtValue();
    Parts.push_back(immediate(Bits, dataTypeOf(C->getType())));
  }
  return Parts;
}

Elements Selector::elements(const Value *V) {
  if (const auto *C = dyn_cast<Constant>(V))
    return constantElements(C, {0, elementCount(C->getType())});
  if (Flow->hasLeftLoopOf(V, Current))
    if (auto Last = LastValues.find(V); Last != LastValues.end())
      return Last->second;
  return Values.at(V);
}

const Instruction *Selector::lookThrough(const Value *V) const {
  const auto *I = dyn_cast<Instruction>(V);
  const Loop *L = I ? Flow->loops().getLoopFor(I->getParent()) : nullptr;
  return !L || L->contains(Current) ? I : nullptr;
}

const Instruction *Selector::absorb(const Value *V) const {
  const auto *I = dyn_cast<Instruction>(V);
  return I && I->hasOneUse() && I->getParent() == Current ? I : nullptr;
}

Scalar Selector::resultOf(const Instruction &I, bool IsSigned) {
  Scalar Result = B.scalar(dataTypeOf(I.getType()), isUniform(&I));
  return IsSigned ? Result : Result.withSign(false);
}

void Selector::assign(ArrayRef<Scalar> To, ArrayRef<Scalar> From) {
  if (isInArray(To.front())) {
    bool IsUniform = To.front().isUniform();
    bool Matches = B.areAllRows(From) && From.front().isUniform() == IsUniform;
    return B.copyRows(To, Matches ? Elements(From) : toArray(From, IsUniform));
  }
  for (auto [Part, Given] : zip(To, From))
    B.copy(Part, Given);
}

void Selector::assign(ArrayRef<Scalar> To, const Value *From) {
  if (B.isEsimd() && From->getType()->isVectorTy())
    return Pack.assign(To, elements(From));
  assign(To, From->getType()->isIntegerTy(1) ? Elements{mask(From)}
                                             : elements(From));
}

const Elements &Selector::incoming(const PHINode &Phi) {
  Elements &Parts = Incoming[&Phi];
  if (Parts.empty()) {
    DataType Ty = dataTypeOf(Phi.getType());
    bool IsUniform = !Flow->isDivergent(&Phi);
    Parts = !Phi.getType()->isVectorTy() ? B.rows(Ty, 1, IsUniform)
            : B.isEsimd()
                ? allocateFor(Phi)
                : newArray(Ty, elementCount(Phi.getType()), IsUniform);
  }
  return Parts;
}

/// Predecessors write a variable that only the phi reads. So their copies need
/// no order, and no block of their own on an edge.
Elements Selector::selectPhi(const PHINode &Phi) {
  Elements From = incoming(Phi);
  if (Phi.getType()->isVectorTy())
    return toArray(From, From.front().isUniform());
  Scalar Result = resultOf(Phi);
  B.copy(Result, From.front());
  return {Result};
}

/// Whether only undefined values reach \p Phi, directly or through other phis.
static bool isNeverDefined(const PHINode &Phi) {
  SmallSetVector<const PHINode *, 8> Web;
  Web.insert(&Phi);
  for (size_t Next = 0; Next < Web.size(); ++Next)
    for (const Value *Given : Web[Next]->incoming_values()) {
      if (const auto *Other = dyn_cast<PHINode>(Given))
        Web.insert(Other);
      else if (!isa<UndefValue>(Given))
        return false;
    }
  return true;
}

void Selector::selectTerminator(const Instruction &Terminator) {
  unsigned Entry = Routines[Current->getParent()].Entry;
  Block &Out = K.Blocks[Entry + Flow->position(Current)];
  Out.BranchSource = &Terminator;
  if (const auto *Return = dyn_cast<ReturnInst>(&Terminator)) {
    if (const Value *Result = Return->getReturnValue())
      assign(Routines[Current->getParent()].Result, Result);
  } else if (Terminator.getNumSuccessors() == 2) {
    const Value *Condition = cast<BranchInst>(Terminator).getCondition();
    Out.BranchesAsOne = isUniform(Condition) && !Figures.FusedThreads;
    Out.Condition =
        (Out.BranchesAsOne ? branchFlag(Condition) : flag(Condition)).front();
  }
  for (const BasicBlock *Next : successors(Current)) {
    Out.Successors.push_back(Entry + Flow->position(Next));
    for (const PHINode &Phi : Next->phis()) {
      const Value *Given = Phi.getIncomingValueForBlock(Current);
      B.setSource(&Terminator, sourceName(Phi));
      if (!isa<UndefValue>(Given) || isNeverDefined(Phi))
        assign(Elements(incoming(Phi)), Given);
    }
  }
}

/// A uniform value or a flag is overwritten for all lanes in each iteration,
/// even for those that have left the loop.
void Selector::keepForLeavers(const Instruction &I) {
  bool IsBoolean = I.getType()->isIntegerTy(1);
  if (!Flow->loops().getLoopFor(Current) || I.getType()->isTargetExtTy() ||
      none_of(I.users(), [&](const User *U) {
        return Flow->hasLeftLoopOf(&I, cast<Instruction>(U)->getParent());
      }))
    return;
  Elements Last = IsBoolean ? Elements{mask(&I)} : elements(&I);
  for (Scalar &Part : Last)
    if (Part.isUniform()) {
      Scalar Own = B.scalar(Part.type(), false);
      B.copy(Own, Part);
      Part = Own;
    }
  LastValues[&I] = std::move(Last);
}

Elements Selector::selectPrimitive(const CallInst &Call, Primitive P) {
  switch (P) {
  case Primitive::VisaInput:
    return selectInput(Call);
  case Primitive::LocalId:
    return {LocalIds[constantOperand(Call, 0)]};
  case Primitive::MaxSubGroupSize:
    return {immediate(K.SimdWidth)};
  case Primitive::SubGroupLocalId:
    return {B.laneNumbers().withSign(true)};
  case Primitive::VisaVariable:
    return selectVariable(Call);
  case Primitive::VisaPrivate:
    return {selectPrivate(Call)};
  case Primitive::VisaLoad:
  case Primitive::VisaVolatileLoad:
    return selectLoad(Call);
  case Primitive::VisaStore:
    selectStore(Call);
    return {};
  case Primitive::VisaAtomic:
    return selectAtomic(Call);
  case Primitive::Fence:
    selectFence(constantOperand(Call, 0), constantOperand<FenceScope>(Call, 1));
    return {};
  case Primitive::Barrier:
  case Primitive::SubGroupBarrier:
    selectFence(constantOperand(Call, 0), FenceScope::WorkGroup);
    if (P == Primitive::Barrier)
      B.append(Opcode::Barrier, {}, {});
    return {};
  case Primitive::ImageSample:
  case Primitive::ImageRead:
    return selectImageRead(Call, P == Primitive::ImageSample);
  case Primitive::ImageWrite:
    selectImageWrite(Call);
    return {};
  case Primitive::LiteralSampler:
    return {};
  case Primitive::Shuffle:
    return {
        laneOf(Call.getArgOperand(0), scalar(Call.getArgOperand(1)), false)};
  case Primitive::Broadcast:
    return {selectBroadcast(Call)};
  case Primitive::Ballot:
    return {ballot(Call.getArgOperand(0)), immediate(0), immediate(0),
            immediate(0)};
  case Primitive::Reduce:
  case Primitive::InclusiveScan:
    return {scan(scalar(Call.getArgOperand(0)),
                 constantOperand<GroupOperation>(Call, 1),
                 P == Primitive::Reduce)};
  case Primitive::BlockRead:
  case Primitive::BlockWrite:
    return selectBlockAccess(Call, P == Primitive::BlockWrite);
  case Primitive::Block2DRead:
  case Primitive::Block2DWrite:
    return selectBlock2D(Call, P == Primitive::Block2DWrite);
  case Primitive::Dpas:
    return selectDpas(Call);
  case Primitive::MulHighSigned:
  case Primitive::MulHighUnsigned:
  case Primitive::VisaAverage: {
    bool IsSigned = P != Primitive::MulHighUnsigned;
    return {binary(P == Primitive::VisaAverage ? Opcode::Avg : Opcode::Mulh,
                   resultOf(Call, IsSigned),
                   scalar(Call.getArgOperand(0)).withSign(IsSigned),
                   scalar(Call.getArgOperand(1)).withSign(IsSigned))};
  }
  default:
    return {selectFloat(Call)};
  }
}

Elements Selector::selectValue(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Alloca:
    return {};
  case Instruction::PHI:
    return selectPhi(cast<PHINode>(I));
  case Instruction::ExtractElement:
    return {selectExtract(cast<ExtractElementInst>(I))};
  case Instruction::InsertElement:
    return selectInsert(cast<InsertElementInst>(I));
  case Instruction::ShuffleVector:
    return selectShuffle(cast<ShuffleVectorInst>(I));
  case Instruction::BitCast:
    return selectBitCast(cast<CastInst>(I));
  case Instruction::Call:
    if (std::optional<Primitive> P = asPrimitive(I))
      return selectPrimitive(cast<CallInst>(I), *P);
    if (!isa<IntrinsicInst>(I))
      return selectCall(cast<CallInst>(I));
    break;
  }
  if (I.getType()->isIntegerTy(1))
    return selectBoolean(I);
  if (isa<FreezeInst>(I))
    return elements(I.getOperand(0));
  if (const auto *Select = dyn_cast<SelectInst>(&I))
    return {selectChoice(*Select)};
  if (I.getType()->isFPOrFPVectorTy() ||
      I.getOperand(0)->getType()->isFPOrFPVectorTy())
    return {selectFloat(I)};
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return {selectIntegerCast(*Cast)};
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return {selectIntegerIntrinsic(*Call)};
  return {selectInteger(cast<BinaryOperator>(I))};
}

void Selector::select(const Instruction &I) {
  B.setSource(&I, I.hasName() ? sourceName(I) : "");
  if (I.isTerminator())
    return selectTerminator(I);
  Elements Parts = B.isEsimd() ? selectInEsimd(I) : selectValue(I);
  for (Scalar &Part : Parts)
    if (!Part.isFlag())
      Part = Part.as(dataTypeOf(I.getType()));
  if (!Parts.empty())
    Values[&I] = B.isEsimd() ? packIfIndexed(I, std::move(Parts))
                             : readyForIndexing(I, std::move(Parts));
  keepForLeavers(I);
}

void Selector::selectBlock(const BasicBlock &IRBlock) {
  Current = &IRBlock;
  BlockFlags.clear();
  unsigned Entry = Routines[IRBlock.getParent()].Entry;
  Block &Out = K.Blocks[Entry + Flow->position(Current)];
  Out.Name =
      Out.IsEntry ? sourceName(*IRBlock.getParent()) : IRBlock.getName().str();
  Out.LoopDepth = Flow->loops().getLoopDepth(Current);
  B.setBlock(Entry + Flow->position(Current),
             Entry + Flow->position(Flow->homeOf(Current)));
  for (const Instruction &I : IRBlock)
    if (!I.isDebugOrPseudoInst())
      select(I);
}

void Selector::selectRoutine(Function &F) {
  ControlFlow Analysis(F, Figures.FusedThreads);
  Flow = &Analysis;
  for (const BasicBlock *IRBlock : Analysis.order())
    selectBlock(*IRBlock);
  // A function that never returns has to end in `ret` all the same.
  unsigned Last = Routines[&F].Entry + F.size();
  B.setBlock(Last, Last);
  if (isa<ReturnInst>(Current->getTerminator()))
    K.Blocks[Last - 1].Successors = {Last};
  B.append(Opcode::Ret, {isKernel(F) ? 1 : K.SimdWidth, 0, false}, {});
  K.Blocks[Last].Name = "return";
}

void Selector::run() {
  declareInputs();
  for (Function *F : Interface.Routines)
    declareRoutine(*F);
  // Keep subnormals: doubles' always, and floats' and halves' unless asked.
  Operand Control = Operand::region(
      K.add({"%cr0", Storage::General, 4, 4, {}, {}}), DataType::UD, 0);
  B.setSource(nullptr, "");
  B.append(Opcode::Or, {},
           {Control, Control,
            Operand::immediate(Options.DenormsAreZero ? 0x440 : 0x4c0)});
  findScratch();
  for (Function *F : Interface.Routines)
    selectRoutine(*F);
}

Kernel selectKernel(const KernelInterface &Interface, ThreadShape Shape,
                    const TargetDescription &T, const CodeGenOptions &Options) {
  Kernel K;
  K.Name = Interface.Kernel->getName();
  K.SimdWidth = Shape.SimdWidth;
  K.Registers = Shape.Registers;
  K.RegisterBytes = T.Hardware.RegisterBytes;
  K.ScratchBytes =
      alignTo(Interface.PrivateBytes * K.SimdWidth, K.RegisterBytes);
  Selector(K, Interface, T, Options).run();
  removeDeadCode(K);
  coalesceCopies(K);
  expandPseudos(K);
  if (splitVariables(K))
    coalesceCopies(K);
  lowerBranches(K);
  return K;
}

} // namespace kernelcc::visa
