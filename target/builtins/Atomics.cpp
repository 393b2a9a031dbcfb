//===----------------------------------------------------------------------===//
// Atomic functions of OpenCL C 1.x and of C11. Each is a monotonic operation on
// integers, between the fences that its memory order asks for.
//===----------------------------------------------------------------------===//

#include "target/builtins/BuiltinTable.h"
#include "target/builtins/WorkItem.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

static constexpr AtomicOrdering Monotonic = AtomicOrdering::Monotonic;

/// Applies \p Operation to what the first argument points to.
static Value *modify(BuiltinCall &C, AtomicRMWInst::BinOp Operation,
                     Value *Operand) {
  if (!C.isSigned() && Operation == AtomicRMWInst::Min)
    Operation = AtomicRMWInst::UMin;
  if (!C.isSigned() && Operation == AtomicRMWInst::Max)
    Operation = AtomicRMWInst::UMax;
  Value *Old = C.CreateAtomicRMW(Operation, C.Args[0], C.bitsOf(Operand),
                                 std::nullopt, Monotonic);
  return C.CreateBitCast(Old, Operand->getType());
}

/// Returns the old value.
static Value *compareExchange(BuiltinCall &C, Value *Expected, Value *New) {
  return C.CreateExtractValue(C.CreateAtomicCmpXchg(C.Args[0], Expected, New,
                                                    std::nullopt, Monotonic,
                                                    Monotonic),
                              0);
}

static Value *compareExchangeInPlace(BuiltinCall &C) {
  Value *New = C.bitsOf(C.Args[2]);
  Value *Expected = C.CreateLoad(New->getType(), C.Args[1]);
  Value *Old = compareExchange(C, Expected, New);
  Value *Succeeded = C.CreateICmpEQ(Old, Expected);
  C.when(C.CreateNot(Succeeded), [&] { C.CreateStore(Old, C.Args[1]); });
  return Succeeded;
}

static Value *load(BuiltinCall &C) {
  Type *Ty = C.pointee(0);
  LoadInst *Load =
      C.CreateLoad(C.getIntNTy(Ty->getScalarSizeInBits()), C.Args[0]);
  Load->setAtomic(Monotonic);
  return C.CreateBitCast(Load, Ty);
}

static Value *store(BuiltinCall &C, Value *New) {
  StoreInst *Store = C.CreateStore(C.bitsOf(New), C.Args[0]);
  Store->setAtomic(Monotonic);
  return Store;
}

/// Runs \p Lower between fences. \p Orders are the positions of the call's
/// memory orders, if it has them, and its scope follows.
static Value *ordered(BuiltinCall &C, iota_range<unsigned> Orders,
                      const Lowering &Lower) {
  enum MemoryOrder { Relaxed, Acquire = 2, Release, AcqRel, SeqCst };
  bool Acquires = false, Releases = false;
  for (unsigned Arg : Orders) {
    unsigned Order = Arg < C.Args.size() ? C.constantOr(Arg, SeqCst) : +SeqCst;
    Acquires |= Order != Relaxed && Order != Release;
    Releases |= Order != Relaxed && Order != Acquire;
  }
  bool IsLocal = C.typeOf(0)->getPointerAddressSpace() == LocalSpace;
  FenceScope Scope =
      IsLocal ? FenceScope::WorkGroup : scopeOf(C, *Orders.end());
  auto Fence = [&] {
    C.primitive(Primitive::Fence, C.getVoidTy(),
                {C.getInt32(FenceLocal | FenceGlobal), C.enumerator(Scope)});
  };
  if (Releases)
    Fence();
  Value *Result = Lower(C);
  if (Acquires)
    Fence();
  return Result;
}

/// Adds a C11 function and its explicit form. The last required letters of
/// \p Shape are the \p OrderCount memory orders.
static void addOrdered(BuiltinTable &Table, const Twine &Name, StringRef Shape,
                       Lowering Lower, unsigned OrderCount = 1) {
  unsigned End = Shape.find('|'), First = End - OrderCount;
  auto Fenced = [=](BuiltinCall &C) {
    return ordered(C, seq(First, End), Lower);
  };
  Table.add(Name, Shape.take_front(First), Fenced);
  Table.add(Name + "_explicit", Shape, Fenced);
}

static Lowering modifyBy(AtomicRMWInst::BinOp Operation) {
  return [=](BuiltinCall &C) { return modify(C, Operation, C.Args[1]); };
}

static Lowering stepBy(AtomicRMWInst::BinOp Operation) {
  return [=](BuiltinCall &C) {
    return modify(C, Operation, ConstantInt::get(C.pointee(0), 1));
  };
}

void builtins::addAtomicBuiltins(BuiltinTable &Table) {
  for (AtomicRMWInst::BinOp Operation :
       {AtomicRMWInst::Add, AtomicRMWInst::Sub, AtomicRMWInst::And,
        AtomicRMWInst::Or, AtomicRMWInst::Xor, AtomicRMWInst::Min,
        AtomicRMWInst::Max}) {
    StringRef Name = AtomicRMWInst::getOperationName(Operation);
    Table.add("atomic_" + Name, "pi", modifyBy(Operation));
    Table.add("atom_" + Name, "pi", modifyBy(Operation));
    addOrdered(Table, "atomic_fetch_" + Name, "pii|i", modifyBy(Operation));
  }
  for (StringRef Prefix : {"atomic_", "atom_"}) {
    Table.add(Prefix + "xchg", "pn", modifyBy(AtomicRMWInst::Xchg));
    Table.add(Prefix + "inc", "p", stepBy(AtomicRMWInst::Add));
    Table.add(Prefix + "dec", "p", stepBy(AtomicRMWInst::Sub));
    Table.add(Prefix + "cmpxchg", "pII", [](BuiltinCall &C) {
      return compareExchange(C, C.Args[1], C.Args[2]);
    });
  }

  Table.add("atomic_init", "pn",
            [](BuiltinCall &C) { return C.CreateStore(C.Args[1], C.Args[0]); });
  addOrdered(Table, "atomic_load", "pi|i", load);
  addOrdered(Table, "atomic_store", "pni|i",
             [](BuiltinCall &C) { return store(C, C.Args[1]); });
  addOrdered(Table, "atomic_exchange", "pni|i", modifyBy(AtomicRMWInst::Xchg));
  for (StringRef Strength : {"strong", "weak"})
    addOrdered(Table, "atomic_compare_exchange_" + Strength, "ppnii|i",
               compareExchangeInPlace, /*OrderCount=*/2);
  addOrdered(Table, "atomic_flag_test_and_set", "pi|i", [](BuiltinCall &C) {
    return C.CreateIsNotNull(modify(C, AtomicRMWInst::Xchg, C.getInt32(1)));
  });
  addOrdered(Table, "atomic_flag_clear", "pi|i",
             [](BuiltinCall &C) { return store(C, C.getInt32(0)); });
}
