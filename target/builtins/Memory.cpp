//===----------------------------------------------------------------------===//
// vload and vstore, asynchronous copies, and queries of generic pointers.
//===----------------------------------------------------------------------===//

#include "target/builtins/BuiltinTable.h"
#include "target/builtins/Conversions.h"
#include "target/builtins/WorkItem.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

namespace {
/// Where a vload or vstore, whose last arguments are an offset and a pointer,
/// finds its data.
struct VectorAddress {
  VectorAddress(BuiltinCall &C, Type *Data, bool IsAligned) {
    unsigned Lanes = laneCount(Data);
    if (IsAligned)
      Lanes = PowerOf2Ceil(Lanes);
    Value *Offset = C.Args[C.Args.size() - 2];
    Pointer = C.CreateInBoundsGEP(ArrayType::get(Data->getScalarType(), Lanes),
                                  C.Args.back(), Offset);
    Alignment =
        Align(Data->getScalarSizeInBits() / 8 * (IsAligned ? Lanes : 1));
  }

  Value *Pointer;
  Align Alignment;
};
} // namespace

static Value *loadVector(BuiltinCall &C, Type *Data, bool IsAligned) {
  VectorAddress Address(C, Data, IsAligned);
  return C.CreateAlignedLoad(Data, Address.Pointer, Address.Alignment);
}

static Value *storeVector(BuiltinCall &C, Value *Data, bool IsAligned) {
  VectorAddress Address(C, Data->getType(), IsAligned);
  return C.CreateAlignedStore(Data, Address.Pointer, Address.Alignment);
}

/// What follows the vector length in the function's name.
static StringRef afterLength(const BuiltinCall &C) {
  return C.Suffix.ltrim("0123456789");
}

static bool isPlainLoad(const BuiltinCall &C) {
  return afterLength(C).empty() && C.resultType()->getScalarSizeInBits() >= 8;
}

static void addVectorAccesses(BuiltinTable &Table) {
  Table.addFamily("vload", "ia", [](BuiltinCall &C) {
    return isPlainLoad(C) ? loadVector(C, C.resultType(), false) : nullptr;
  });
  Table.addFamily("vstore", "nia", [](BuiltinCall &C) {
    return afterLength(C).empty() ? storeVector(C, C.Args[0], false) : nullptr;
  });
  for (bool IsAligned : {false, true}) {
    StringRef Form = IsAligned ? "a_half" : "_half";
    Table.addFamily("vload" + Form, "ia", [=](BuiltinCall &C) {
      Type *Bits = C.resultType()->getWithNewType(C.getInt16Ty());
      return isPlainLoad(C) ? unpackHalf(C, loadVector(C, Bits, IsAligned))
                            : nullptr;
    });
    Table.addFamily("vstore" + Form, "fia", [=](BuiltinCall &C) {
      std::optional<RoundingMode> Mode =
          parseRounding(afterLength(C), RoundingMode::NearestTiesToEven);
      return Mode ? storeVector(C, packHalf(C, C.Args[0], *Mode), IsAligned)
                  : nullptr;
    });
  }
}

/// The work-items copy the elements in turn, at once; waiting is a barrier.
static Value *copyInGroup(BuiltinCall &C, Value *GlobalStride) {
  Value *To = C.Args[0], *From = C.Args[1], *Count = C.Args[2];
  Type *Element = C.pointee(0);
  if (laneCount(Element) == 3)
    Element = FixedVectorType::get(Element->getScalarType(), 4);
  auto Address = [&](Value *Base, Value *Index) {
    if (GlobalStride && Base->getType()->getPointerAddressSpace() != LocalSpace)
      Index = C.CreateMul(C.CreateZExt(Index, Count->getType()), GlobalStride);
    return C.CreateInBoundsGEP(Element, Base, Index);
  };
  // One side is local memory, so 32 bits can count the elements.
  Value *Step = localLinearSize(C), *First = localLinearId(C);
  C.loop(First, C.CreateTrunc(Count, C.getInt32Ty()),
         [&](Values Index) -> BuiltinCall::LoopState {
           Value *Data = C.CreateLoad(Element, Address(From, Index[0]));
           C.CreateStore(Data, Address(To, Index[0]));
           return {C.CreateAdd(Index[0], Step)};
         });
  return C.Args.back();
}

static void addAsyncCopies(BuiltinTable &Table) {
  Table.add("async_work_group_copy", "ppIe",
            [](BuiltinCall &C) { return copyInGroup(C, nullptr); });
  Table.add("async_work_group_strided_copy", "ppIIe",
            [](BuiltinCall &C) { return copyInGroup(C, C.Args[3]); });
  Table.add("wait_group_events", "ia", [](BuiltinCall &C) {
    return createBarrier(C, FenceLocal | FenceGlobal);
  });
  Table.add("prefetch", "ai", [](BuiltinCall &C) { return C.Args[0]; });
}

static Value *pointsInto(BuiltinCall &C, AddressSpace Space) {
  Value *Actual = C.primitive(Primitive::SpaceOf, C.getInt32Ty(), C.Args[0]);
  return C.CreateICmpEQ(Actual, C.enumerator(Space));
}

static void addSpaceQueries(BuiltinTable &Table) {
  auto AddCast = [&](StringRef Name, AddressSpace Space) {
    Table.add(Name, "a", [=](BuiltinCall &C) {
      PointerType *Ty = C.getPtrTy(Space);
      Value *Cast = C.CreateAddrSpaceCast(C.Args[0], Ty);
      return C.CreateSelect(pointsInto(C, Space), Cast,
                            ConstantPointerNull::get(Ty));
    });
  };
  AddCast("__to_global", GlobalSpace);
  AddCast("__to_local", LocalSpace);
  AddCast("__to_private", PrivateSpace);
  Table.add("get_fence", "a", [](BuiltinCall &C) {
    return C.CreateSelect(pointsInto(C, LocalSpace), C.getInt32(FenceLocal),
                          C.getInt32(FenceGlobal));
  });
}

void builtins::addMemoryBuiltins(BuiltinTable &Table) {
  addVectorAccesses(Table);
  addAsyncCopies(Table);
  addSpaceQueries(Table);
}
