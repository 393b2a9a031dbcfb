//===----------------------------------------------------------------------===//
// What LLVM's stock passes learn about a GPU: which values differ between the
// work-items of a thread, what operations cost, and which memories are apart.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_GPUMODEL_H
#define KERNELCC_TARGET_GPUMODEL_H

#include "target/Target.h"
#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Must come before PassBuilder::registerFunctionAnalyses, which would put in
/// a model where every value is uniform.
void registerGpuModel(llvm::FunctionAnalysisManager &FAM, const Machine &M,
                      UnrollFigures Unroll);

} // namespace kernelcc

#endif
