//===----------------------------------------------------------------------===//
// Work-item functions, barriers and fences.
//===----------------------------------------------------------------------===//

#include "target/builtins/WorkItem.h"
#include "target/builtins/BuiltinTable.h"

using namespace llvm;
using namespace kernelcc;
using namespace kernelcc::builtins;

static constexpr unsigned Dimensions = 3;
static constexpr unsigned AllFences = FenceLocal | FenceGlobal | FenceImage;

unsigned builtins::requiredSize(const Function &F, unsigned Dimension) {
  const MDNode *Sizes = F.getMetadata("reqd_work_group_size");
  if (!Sizes || !isKernel(F))
    return 0;
  return mdconst::extract<ConstantInt>(Sizes->getOperand(Dimension))
      ->getZExtValue();
}

static Value *query(BuiltinCall &C, Primitive P) {
  return C.primitive(P, C.getInt32Ty());
}

static Value *query(BuiltinCall &C, Primitive P, unsigned Dimension) {
  const Function &F = *C.Call.getFunction();
  if (unsigned Size = requiredSize(F, Dimension)) {
    bool IsUniform =
        F.getFnAttribute("uniform-work-group-size").getValueAsBool();
    if (P == Primitive::EnqueuedLocalSize ||
        (P == Primitive::LocalSize && IsUniform))
      return C.getInt32(Size);
    if (P == Primitive::LocalId && Size == 1)
      return C.getInt32(0);
  }
  return C.primitive(P, C.getInt32Ty(), C.getInt32(Dimension));
}

/// A query for the call's dimension, which need not be constant or in range.
static Value *queryDimension(BuiltinCall &C, Primitive P, unsigned OutOfRange) {
  Value *Result = C.getInt32(OutOfRange);
  for (unsigned Dimension : seq(Dimensions)) {
    Value *IsThis = C.CreateICmpEQ(C.Args[0], intLike(C.Args[0], Dimension));
    if (IsThis == C.getTrue())
      Result = query(C, P, Dimension);
    else if (IsThis != C.getFalse())
      Result = C.CreateSelect(IsThis, query(C, P, Dimension), Result);
  }
  return C.CreateZExt(Result, C.resultType());
}

static Value *linearize(BuiltinCall &C, Values Ids, Primitive Size) {
  Value *Linear = Ids.back();
  for (unsigned Dimension : reverse(seq<unsigned>(Ids.size() - 1))) {
    Value *Extent = C.CreateZExt(query(C, Size, Dimension), Linear->getType());
    Linear = C.CreateAdd(C.CreateMul(Linear, Extent), Ids[Dimension]);
  }
  return Linear;
}

static Value *volume(BuiltinCall &C, Primitive Size) {
  Value *Product = query(C, Size, 0);
  for (unsigned Dimension : seq(1u, Dimensions))
    Product = C.CreateMul(Product, query(C, Size, Dimension));
  return Product;
}

Value *builtins::linearizeLocalIds(BuiltinCall &C, Values Ids) {
  return linearize(C, Ids, Primitive::LocalSize);
}

Value *builtins::localLinearId(BuiltinCall &C) {
  return linearizeLocalIds(C, {query(C, Primitive::LocalId, 0),
                               query(C, Primitive::LocalId, 1),
                               query(C, Primitive::LocalId, 2)});
}

Value *builtins::localLinearSize(BuiltinCall &C) {
  return volume(C, Primitive::LocalSize);
}

static Value *globalLinearId(BuiltinCall &C) {
  SmallVector<Value *, Dimensions> Ids;
  for (unsigned Dimension : seq(Dimensions)) {
    Value *Id = query(C, Primitive::GlobalId, Dimension);
    Id = C.CreateSub(Id, query(C, Primitive::GlobalOffset, Dimension));
    Ids.push_back(C.CreateZExt(Id, C.resultType()));
  }
  return linearize(C, Ids, Primitive::GlobalSize);
}

Value *builtins::subGroupLocalId(BuiltinCall &C) {
  return query(C, Primitive::SubGroupLocalId);
}

Value *builtins::maxSubGroupSize(BuiltinCall &C) {
  return query(C, Primitive::MaxSubGroupSize);
}

/// Only the last sub-group may be short.
Value *builtins::subGroupSize(BuiltinCall &C) {
  Value *Full = maxSubGroupSize(C);
  Value *Before = C.CreateMul(query(C, Primitive::SubGroupId), Full);
  return C.intrinsic(Intrinsic::umin,
                     {Full, C.CreateSub(localLinearSize(C), Before)});
}

static Value *enqueuedSubGroups(BuiltinCall &C) {
  Value *One = C.getInt32(1);
  Value *Last = C.CreateSub(volume(C, Primitive::EnqueuedLocalSize), One);
  return C.CreateAdd(C.CreateUDiv(Last, maxSubGroupSize(C)), One);
}

Value *builtins::createBarrier(BuiltinCall &C, unsigned Flags) {
  return C.primitive(Primitive::Barrier, C.getVoidTy(), C.getInt32(Flags));
}

/// Flags that are only known at run time may be any.
static unsigned fenceFlags(const BuiltinCall &C) {
  return C.constantOr(0, AllFences) & AllFences;
}

static Value *fence(BuiltinCall &C, FenceScope Scope) {
  return C.primitive(Primitive::Fence, C.getVoidTy(),
                     {C.getInt32(fenceFlags(C)), C.enumerator(Scope)});
}

/// A barrier, inside fences if its scope is wider than the work-group.
static Value *scopedBarrier(BuiltinCall &C, Primitive Barrier) {
  bool IsWide = C.Args.size() > 1 && scopeOf(C, 1) == FenceScope::Device;
  if (IsWide)
    fence(C, FenceScope::Device);
  Value *Wait = C.primitive(Barrier, C.getVoidTy(), C.getInt32(fenceFlags(C)));
  return IsWide ? fence(C, FenceScope::Device) : Wait;
}

FenceScope builtins::scopeOf(const BuiltinCall &C, unsigned Arg) {
  enum MemoryScope { WorkItem, WorkGroup, Device, AllDevices, SubGroup };
  unsigned Scope = Arg < C.Args.size() ? C.constantOr(Arg, Device) : +Device;
  return Scope == Device || Scope == AllDevices ? FenceScope::Device
                                                : FenceScope::WorkGroup;
}

static void addSynchronization(BuiltinTable &Table) {
  for (StringRef Name : {"barrier", "work_group_barrier"})
    Table.add(Name, "i|i", [](BuiltinCall &C) {
      return scopedBarrier(C, Primitive::Barrier);
    });
  Table.add("sub_group_barrier", "i|i", [](BuiltinCall &C) {
    return scopedBarrier(C, Primitive::SubGroupBarrier);
  });
  // OpenCL C 1.2 has no wider fence, so programs use these between groups.
  for (StringRef Name : {"mem_fence", "read_mem_fence", "write_mem_fence"})
    Table.add(Name, "i", [](BuiltinCall &C) {
      return fence(C, fenceFlags(C) & FenceGlobal ? FenceScope::Device
                                                  : FenceScope::WorkGroup);
    });
  Table.add("atomic_work_item_fence", "iii",
            [](BuiltinCall &C) { return fence(C, scopeOf(C, 2)); });
}

void builtins::addWorkItemBuiltins(BuiltinTable &Table) {
  auto AddDimensional = [&](StringRef Name, Primitive P, unsigned OutOfRange) {
    Table.add(Name, "i",
              [=](BuiltinCall &C) { return queryDimension(C, P, OutOfRange); });
  };
  AddDimensional("get_global_id", Primitive::GlobalId, 0);
  AddDimensional("get_local_id", Primitive::LocalId, 0);
  AddDimensional("get_group_id", Primitive::GroupId, 0);
  AddDimensional("get_global_offset", Primitive::GlobalOffset, 0);
  AddDimensional("get_global_size", Primitive::GlobalSize, 1);
  AddDimensional("get_local_size", Primitive::LocalSize, 1);
  AddDimensional("get_enqueued_local_size", Primitive::EnqueuedLocalSize, 1);
  AddDimensional("get_num_groups", Primitive::NumGroups, 1);

  auto AddPlain = [&](StringRef Name, Primitive P) {
    Table.add(Name, "", [=](BuiltinCall &C) { return query(C, P); });
  };
  AddPlain("get_work_dim", Primitive::WorkDim);
  AddPlain("get_num_sub_groups", Primitive::NumSubGroups);
  AddPlain("get_sub_group_id", Primitive::SubGroupId);

  Table.add("get_global_linear_id", "", globalLinearId);
  Table.add("get_local_linear_id", "", [](BuiltinCall &C) {
    return C.CreateZExt(localLinearId(C), C.resultType());
  });
  Table.add("get_sub_group_local_id", "", subGroupLocalId);
  Table.add("get_sub_group_size", "", subGroupSize);
  Table.add("get_max_sub_group_size", "", maxSubGroupSize);
  Table.add("get_enqueued_num_sub_groups", "", enqueuedSubGroups);
  addSynchronization(Table);
}
