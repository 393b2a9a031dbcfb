#ifndef KERNELCC_FRONTEND_HOOKS_ACTIONS_H
#define KERNELCC_FRONTEND_HOOKS_ACTIONS_H

#include "frontend-hooks/Frontend.h"
#include "clang/Frontend/FrontendAction.h"

namespace kernelcc {

/// The Clang action that reaches \p Goal and leaves its product in \p Result.
std::unique_ptr<clang::FrontendAction> createAction(FrontendGoal Goal,
                                                    llvm::LLVMContext &Context,
                                                    FrontendResult &Result);

} // namespace kernelcc

#endif
