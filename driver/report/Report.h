//===----------------------------------------------------------------------===//
// What --report says about each kernel. It is gathered as JSON, from which the
// table and the page are made; docs/report.md describes the keys.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_DRIVER_REPORT_REPORT_H
#define KERNELCC_DRIVER_REPORT_REPORT_H

#include "driver/report/RemarkLog.h"
#include "driver/report/VariableNames.h"
#include "passes/pressure/ProgramPressure.h"
#include "target/PassRunner.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace kernelcc {

class KernelReport {
public:
  /// Make it before \p Passes run. Unless it \p IsWanted, it only warns.
  KernelReport(llvm::Module &M, const TargetDescription &T, PassRunner &Passes,
               bool IsWanted);

  /// Adds a kernel for which we made machine code, and warns if it spills.
  void add(const KernelFigures &Figures);
  /// Adds every kernel with its pressure alone, for an output that a driver
  /// will compile.
  void addEstimates();

  /// A page or JSON if \p Path ends in .html or .json, and otherwise a table.
  std::string render(llvm::StringRef Path, llvm::vfs::FileSystem &Files) const;

private:
  KernelPressure measure(const KernelFigures &Figures) const;
  llvm::json::Object describe(const KernelFigures &Figures) const;
  llvm::json::Array remarksOn(llvm::Function &Kernel) const;

  llvm::Module &M;
  const TargetDescription &T;
  PassRunner &Passes;
  bool IsWanted;
  std::shared_ptr<RemarkLog> Remarks;
  VariableNames Names;
  llvm::json::Array Kernels;
};

} // namespace kernelcc

#endif
