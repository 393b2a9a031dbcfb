#ifndef KERNELCC_TARGET_BUILTINS_WORKITEM_H
#define KERNELCC_TARGET_BUILTINS_WORKITEM_H

#include "target/builtins/BuiltinCall.h"

namespace kernelcc::builtins {

// Each of these is an i32.
llvm::Value *localLinearId(BuiltinCall &C);
llvm::Value *localLinearSize(BuiltinCall &C);
llvm::Value *subGroupLocalId(BuiltinCall &C);
llvm::Value *subGroupSize(BuiltinCall &C);
llvm::Value *maxSubGroupSize(BuiltinCall &C);
/// The linear id of the work-item whose local ids are \p Ids, x first.
llvm::Value *linearizeLocalIds(BuiltinCall &C, Values Ids);

/// The `reqd_work_group_size` of \p F in one dimension, or 0 if it has none.
unsigned requiredSize(const llvm::Function &F, unsigned Dimension);

llvm::Value *createBarrier(BuiltinCall &C, unsigned Flags);
/// The `memory_scope` in an argument; the device if it is absent or unknown.
FenceScope scopeOf(const BuiltinCall &C, unsigned Arg);

} // namespace kernelcc::builtins

#endif
