//===----------------------------------------------------------------------===//
// The report for people: a table, or a page.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_DRIVER_REPORT_RENDER_H
#define KERNELCC_DRIVER_REPORT_RENDER_H

#include "llvm/Support/JSON.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace kernelcc {

/// JSON holds only UTF-8, which names and sources need not be.
inline std::string jsonText(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

std::string renderTable(const llvm::json::Array &Kernels);

/// One HTML file that holds the report and the sources that it mentions.
std::string renderPage(llvm::json::Object Report, llvm::vfs::FileSystem &Files);

} // namespace kernelcc

#endif
