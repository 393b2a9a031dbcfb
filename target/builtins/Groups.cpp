//===----------------------------------------------------------------------===//
// Collective functions of sub-groups and work-groups.
//
// Work-groups combine values in local memory. Only reductions use sub-groups
// for it, because nothing promises which work-items share one.
//===----------------------------------------------------------------------===//

#include "target/builtins/Groups.h"
#include "target/builtins/BuiltinTable.h"
#include "target/builtins/WorkItem.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

namespace {
enum class Collective { Reduce, InclusiveScan, ExclusiveScan };

/// An associative operation on one type.
struct Combiner {
  GroupOperation Operation;
  Type *Ty;

  Value *apply(Builder &B, Value *X, Value *Y) const;
  Constant *identity() const;
};
} // namespace

static Intrinsic::ID integerIntrinsic(GroupOperation Operation) {
  return Operation == GroupOperation::SMin   ? Intrinsic::smin
         : Operation == GroupOperation::SMax ? Intrinsic::smax
         : Operation == GroupOperation::UMin ? Intrinsic::umin
                                             : Intrinsic::umax;
}

Value *Combiner::apply(Builder &B, Value *X, Value *Y) const {
  if (Operation == GroupOperation::Add)
    return Ty->isIntegerTy() ? B.CreateAdd(X, Y) : B.CreateFAdd(X, Y);
  if (Ty->isIntegerTy())
    return B.intrinsic(integerIntrinsic(Operation), {X, Y});
  return B.intrinsic(Operation == GroupOperation::SMin ? Intrinsic::minnum
                                                       : Intrinsic::maxnum,
                     {X, Y});
}

Constant *Combiner::identity() const {
  if (Operation == GroupOperation::Add)
    return Constant::getNullValue(Ty);
  if (Ty->isIntegerTy())
    return ConstantExpr::getIntrinsicIdentity(integerIntrinsic(Operation), Ty);
  return ConstantFP::getInfinity(Ty, Operation == GroupOperation::SMax);
}

static Value *readScalar(Builder &B, Primitive Move, Value *V, Value *Lane) {
  Value *Bits = B.bitsOf(V), *Result = nullptr;
  Type *Ty = Bits->getType();
  for (unsigned Shift = 0; Shift < Ty->getIntegerBitWidth(); Shift += 32) {
    Value *Word = B.CreateZExtOrTrunc(Shift ? B.CreateLShr(Bits, Shift) : Bits,
                                      B.getInt32Ty());
    Word = B.CreateZExtOrTrunc(B.primitive(Move, B.getInt32Ty(), {Word, Lane}),
                               Ty);
    Result = Shift ? B.CreateOr(Result, B.CreateShl(Word, Shift)) : Word;
  }
  return B.CreateBitCast(Result, V->getType());
}

Value *builtins::readLane(Builder &B, Primitive Move, Value *V, Value *Lane) {
  return B.mapLanes(
      V, [&](Values Scalar) { return readScalar(B, Move, Scalar[0], Lane); });
}

namespace {
/// The work-items that take part in a collective function.
struct Group {
  Value *Id, *Size;
  /// Gives each work-item the value that the work-item which it names passes.
  std::function<Value *(Value *V, Value *From)> Exchange;
};
} // namespace

/// Reads from the work-item \p Distance before, or else gives the identity.
static Value *readEarlier(Builder &B, const Group &G, const Combiner &Combine,
                          Value *V, Value *Distance) {
  Value *Exists = B.CreateICmpUGE(G.Id, Distance);
  Value *From = B.CreateSelect(Exists, B.CreateSub(G.Id, Distance), G.Id);
  return B.CreateSelect(Exists, G.Exchange(V, From), Combine.identity());
}

/// Hillis and Steele's scan: each round doubles the span that a value covers.
static Value *scanByExchange(Builder &B, const Group &G,
                             const Combiner &Combine, Value *V) {
  return B.loop(
      {B.getInt32(1), V}, G.Size, [&](Values State) -> Builder::LoopState {
        Value *Earlier = readEarlier(B, G, Combine, State[1], State[0]);
        return {B.CreateShl(State[0], 1), Combine.apply(B, Earlier, State[1])};
      })[1];
}

static Value *finishScan(Builder &B, const Group &G, const Combiner &Combine,
                         Collective Kind, Value *Scan) {
  if (Kind == Collective::InclusiveScan)
    return Scan;
  if (Kind == Collective::ExclusiveScan)
    return readEarlier(B, G, Combine, Scan, B.getInt32(1));
  return G.Exchange(Scan, B.CreateSub(G.Size, B.getInt32(1)));
}

static Value *inSubGroup(BuiltinCall &C, Collective Kind,
                         const Combiner &Combine, Value *V) {
  Type *Ty = V->getType();
  auto Native = [&](Primitive P) {
    Value *Word = Ty->isIntegerTy()
                      ? C.CreateIntCast(V, C.getInt32Ty(), C.isSigned())
                      : C.promoteHalf(V);
    Word = C.primitive(P, Word->getType(),
                       {Word, C.enumerator(Combine.Operation)});
    return Ty->isIntegerTy() ? C.CreateTrunc(Word, Ty)
                             : C.CreateFPTrunc(Word, Ty);
  };
  bool FitsWord = Ty->getScalarSizeInBits() <= 32;
  if (FitsWord && Kind == Collective::Reduce)
    return Native(Primitive::Reduce);
  Group G = {subGroupLocalId(C), subGroupSize(C), [&](Value *X, Value *From) {
               return readLane(C, Primitive::Shuffle, X, From);
             }};
  return finishScan(C, G, Combine, Kind,
                    FitsWord ? Native(Primitive::InclusiveScan)
                             : scanByExchange(C, G, Combine, V));
}

/// The most work-items that a group running the call can have.
static unsigned largestGroup(const BuiltinCall &C) {
  const Function &F = *C.Call.getFunction();
  unsigned Size = requiredSize(F, 0) * requiredSize(F, 1) * requiredSize(F, 2);
  // A Vulkan host may go up to its device's limit, whatever the target's is.
  constexpr unsigned UsualVulkanLimit = 1024;
  return Size ? Size
              : std::max(C.Target.MaxWorkGroupSize,
                         C.Target.isVulkan() ? UsualVulkanLimit : 0);
}

/// Values pass through local memory as integers of at least 32 bits.
static Type *cellType(Type *Ty) {
  return Type::getIntNTy(Ty->getContext(),
                         std::max(Ty->getScalarSizeInBits(), 32u));
}

/// Cells for \p Count values, which all calls with the same need share.
static Value *scratch(Builder &B, Type *ValueType, unsigned Count) {
  Type *Element = cellType(ValueType);
  std::string Name = ("work_group.scratch." + Twine(Count) + "x" +
                      Twine(Element->getScalarSizeInBits()))
                         .str();
  if (GlobalVariable *Existing = B.module().getNamedGlobal(Name))
    return Existing;
  Type *Ty = ArrayType::get(Element, Count);
  auto *Variable = new GlobalVariable(B.module(), Ty, /*isConstant=*/false,
                                      GlobalValue::InternalLinkage,
                                      UndefValue::get(Ty), Name, nullptr,
                                      GlobalValue::NotThreadLocal, LocalSpace);
  Variable->setAlignment(B.module().getDataLayout().getABITypeAlign(Element));
  return Variable;
}

static Value *loadCell(Builder &B, Value *Cells, Value *Index, Type *Ty) {
  Type *Cell = cellType(Ty);
  Value *Bits = B.CreateLoad(Cell, B.CreateInBoundsGEP(Cell, Cells, Index));
  return B.CreateBitCast(
      B.CreateTrunc(Bits, B.getIntNTy(Ty->getScalarSizeInBits())), Ty);
}

static void storeCell(Builder &B, Value *Cells, Value *Index, Value *V) {
  Type *Cell = cellType(V->getType());
  B.CreateStore(B.CreateZExt(B.bitsOf(V), Cell),
                B.CreateInBoundsGEP(Cell, Cells, Index));
}

/// The second barrier keeps the next use of the cells from overtaking \p Read.
static Value *betweenBarriers(BuiltinCall &C, function_ref<Value *()> Read) {
  createBarrier(C, FenceLocal);
  Value *Result = Read();
  createBarrier(C, FenceLocal);
  return Result;
}

/// Each sub-group reduces its own values; then all add up those results.
static Value *reduceBySubGroups(BuiltinCall &C, const Combiner &Combine,
                                Value *V) {
  Value *Cells = scratch(C, Combine.Ty, largestGroup(C));
  Value *Partial = inSubGroup(C, Collective::Reduce, Combine, V);
  C.when(C.CreateIsNull(subGroupLocalId(C)), [&] {
    storeCell(C, Cells, C.primitive(Primitive::SubGroupId, C.getInt32Ty()),
              Partial);
  });
  auto AddCell = [&](Values State) -> Builder::LoopState {
    Value *Next = loadCell(C, Cells, State[0], Combine.Ty);
    return {C.CreateAdd(State[0], C.getInt32(1)),
            Combine.apply(C, State[1], Next)};
  };
  return betweenBarriers(C, [&] {
    Value *Count = C.primitive(Primitive::NumSubGroups, C.getInt32Ty());
    Value *First = loadCell(C, Cells, C.getInt32(0), Combine.Ty);
    return C.loop({C.getInt32(1), First}, Count, AddCell)[1];
  });
}

static Value *inWorkGroup(BuiltinCall &C, Collective Kind,
                          const Combiner &Combine, Value *V) {
  if (Kind == Collective::Reduce && C.Target.has("cl_khr_subgroups"))
    return reduceBySubGroups(C, Combine, V);
  Value *Id = localLinearId(C);
  Value *Cells = scratch(C, Combine.Ty, largestGroup(C));
  auto Exchange = [&](Value *X, Value *From) {
    storeCell(C, Cells, Id, X);
    return betweenBarriers(
        C, [&] { return loadCell(C, Cells, From, Combine.Ty); });
  };
  Group G = {Id, localLinearSize(C), Exchange};
  return finishScan(C, G, Combine, Kind, scanByExchange(C, G, Combine, V));
}

static Value *broadcastInWorkGroup(BuiltinCall &C) {
  SmallVector<Value *, 3> Ids;
  for (Value *Id : drop_begin(C.Args))
    Ids.push_back(C.CreateZExtOrTrunc(Id, C.getInt32Ty()));
  Value *Source = linearizeLocalIds(C, Ids);
  Value *Cell = scratch(C, C.typeOf(0), 1), *Zero = C.getInt32(0);
  C.when(C.CreateICmpEQ(localLinearId(C), Source),
         [&] { storeCell(C, Cell, Zero, C.Args[0]); });
  return betweenBarriers(C,
                         [&] { return loadCell(C, Cell, Zero, C.typeOf(0)); });
}

using CollectiveLowering = Value *(BuiltinCall &, Collective, const Combiner &,
                                   Value *);

static void addCollectives(BuiltinTable &Table, StringRef Prefix,
                           CollectiveLowering *Lower) {
  auto Add = [&](StringRef Name, GroupOperation Signed,
                 GroupOperation Unsigned) {
    for (auto [Infix, Kind] : {std::pair("reduce_", Collective::Reduce),
                               {"scan_inclusive_", Collective::InclusiveScan},
                               {"scan_exclusive_", Collective::ExclusiveScan}})
      Table.add(Prefix + Infix + Name, "n", [=, Kind = Kind](BuiltinCall &C) {
        Combiner Combine = {C.isSigned() ? Signed : Unsigned, C.typeOf(0)};
        return Combine.Ty->isVectorTy() ? nullptr
                                        : Lower(C, Kind, Combine, C.Args[0]);
      });
  };
  Add("add", GroupOperation::Add, GroupOperation::Add);
  Add("min", GroupOperation::SMin, GroupOperation::UMin);
  Add("max", GroupOperation::SMax, GroupOperation::UMax);
}

static Value *truth(BuiltinCall &C) {
  return C.CreateZExt(C.CreateIsNotNull(C.Args[0]), C.getInt32Ty());
}

static void addVotes(BuiltinTable &Table, StringRef Prefix,
                     CollectiveLowering *Lower) {
  for (auto [Name, Operation] :
       {std::pair("all", GroupOperation::UMin), {"any", GroupOperation::UMax}})
    Table.add(Prefix + Name, "i", [=, Operation = Operation](BuiltinCall &C) {
      return Lower(C, Collective::Reduce, {Operation, C.getInt32Ty()},
                   truth(C));
    });
}

static void addShuffles(BuiltinTable &Table) {
  for (StringRef Prefix : {"sub_group_", "intel_sub_group_"}) {
    Table.add(Prefix + "broadcast", "ni", [](BuiltinCall &C) {
      return readLane(C, Primitive::Broadcast, C.Args[0], C.Args[1]);
    });
    Table.add(Prefix + "shuffle", "ni", [](BuiltinCall &C) {
      return readLane(C, Primitive::Shuffle, C.Args[0], C.Args[1]);
    });
  }
  auto AddRelative = [&](StringRef Name, Instruction::BinaryOps Operation) {
    Table.add(Name, "ni", [=](BuiltinCall &C) {
      return readLane(C, Primitive::Shuffle, C.Args[0],
                      C.CreateBinOp(Operation, subGroupLocalId(C), C.Args[1]));
    });
  };
  AddRelative("intel_sub_group_shuffle_xor", Instruction::Xor);
  AddRelative("sub_group_shuffle_xor", Instruction::Xor);
  AddRelative("sub_group_shuffle_up", Instruction::Sub);
  AddRelative("sub_group_shuffle_down", Instruction::Add);
}

void builtins::addGroupBuiltins(BuiltinTable &Table) {
  addCollectives(Table, "sub_group_", inSubGroup);
  addCollectives(Table, "intel_sub_group_", inSubGroup);
  addCollectives(Table, "work_group_", inWorkGroup);
  addVotes(Table, "sub_group_", inSubGroup);
  addVotes(Table, "work_group_", inWorkGroup);
  addShuffles(Table);
  Table.add("work_group_broadcast", "ni|ii", broadcastInWorkGroup);
}
