#ifndef KERNELCC_DRIVER_REPORT_REMARKLOG_H
#define KERNELCC_DRIVER_REPORT_REMARKLOG_H

#include "llvm/IR/LLVMContext.h"
#include <memory>
#include <string>
#include <vector>

namespace kernelcc {

struct LoggedRemark {
  /// "passed", "missed" or "analysis".
  llvm::StringRef Kind;
  std::string Pass, Function, File;
  unsigned Line;
  std::string Message;
};

using RemarkLog = std::vector<LoggedRemark>;

/// Gives a log that grows with each later remark of \p Passes. The context's
/// present handler still gets all that it asked for.
std::shared_ptr<RemarkLog> logRemarks(llvm::LLVMContext &Context,
                                      std::vector<std::string> Passes);

} // namespace kernelcc

#endif
