#ifndef KERNELCC_DRIVER_LINKING_H
#define KERNELCC_DRIVER_LINKING_H

#include "driver/Invocation.h"

namespace kernelcc {

/// Reads bitcode or IR text, and checks that it suits the target.
llvm::Expected<std::unique_ptr<llvm::Module>>
readIR(llvm::StringRef Path, const TargetDescription &T,
       llvm::vfs::FileSystem &Files, llvm::LLVMContext &Context);

/// Makes a module from the front end fit to be stored and linked. It records
/// the options that promise accuracy, which must hold after a later link.
void makeObject(llvm::Module &M, const CodeGenOptions &Options);
/// Says whether that changed \p Options.
bool applyRecordedOptions(const llvm::Module &M, CodeGenOptions &Options);

/// Returns null after reporting an error to the modules' context.
std::unique_ptr<llvm::Module>
linkModules(std::vector<std::unique_ptr<llvm::Module>> Modules);

/// Drops all that the kernels called \p Names (all of them, if none) don't
/// reach, and gives a kernel that is called an ordinary function to stand in.
llvm::Error keepKernels(llvm::Module &M, llvm::ArrayRef<std::string> Names);

/// Drops the assumption that work-groups divide the range.
void allowNonUniformGroups(llvm::Module &M);

} // namespace kernelcc

#endif
