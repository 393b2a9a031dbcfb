//===----------------------------------------------------------------------===//
// Collective functions of sub-groups and work-groups.
//
// Work-groups combine values in local memory, which needs no sub-groups and no
// promise about which work-items share one.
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
  return Size ? Size : C.Target.MaxWorkGroupSize;
}

/// Local memory for \p Count values, which all calls with that need share.
static Value *scratch(Builder &B, Type *Element, unsigned Count) {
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

/// Values pass through local memory as integers of at least 32 bits.
static Value *asCell(Builder &B, Value *V) {
  unsigned Bits = std::max(V->getType()->getScalarSizeInBits(), 32u);
  return B.CreateZExt(B.bitsOf(V), B.getIntNTy(Bits));
}

/// The second barrier keeps the next use of the cell from overtaking this one.
static Value *collectCell(BuiltinCall &C, Value *Address, Type *Cell,
                          Type *Ty) {
  createBarrier(C, FenceLocal);
  Value *Bits = C.CreateLoad(Cell, Address);
  createBarrier(C, FenceLocal);
  return C.CreateBitCast(
      C.CreateTrunc(Bits, C.getIntNTy(Ty->getScalarSizeInBits())), Ty);
}

static Value *inWorkGroup(BuiltinCall &C, Collective Kind,
                          const Combiner &Combine, Value *V) {
  Value *Id = localLinearId(C);
  auto Exchange = [&](Value *X, Value *From) {
    Value *Mine = asCell(C, X);
    Type *Cell = Mine->getType();
    Value *Cells = scratch(C, Cell, largestGroup(C));
    C.CreateStore(Mine, C.CreateInBoundsGEP(Cell, Cells, Id));
    return collectCell(C, C.CreateInBoundsGEP(Cell, Cells, From), Cell,
                       X->getType());
  };
  Group G = {Id, localLinearSize(C), Exchange};
  return finishScan(C, G, Combine, Kind, scanByExchange(C, G, Combine, V));
}

static Value *broadcastInWorkGroup(BuiltinCall &C) {
  SmallVector<Value *, 3> Ids;
  for (Value *Id : drop_begin(C.Args))
    Ids.push_back(C.CreateZExtOrTrunc(Id, C.getInt32Ty()));
  Value *Source = linearizeLocalIds(C, Ids);
  Value *Mine = asCell(C, C.Args[0]), *Cell = scratch(C, Mine->getType(), 1);
  C.when(C.CreateICmpEQ(localLinearId(C), Source),
         [&] { C.CreateStore(Mine, Cell); });
  return collectCell(C, Cell, Mine->getType(), C.typeOf(0));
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
