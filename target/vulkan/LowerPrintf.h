#ifndef KERNELCC_TARGET_VULKAN_LOWERPRINTF_H
#define KERNELCC_TARGET_VULKAN_LOWERPRINTF_H

#include "llvm/IR/PassManager.h"

namespace kernelcc {

/// Turns each printf into stores to the printf buffer. Its first word counts
/// the words that calls have reserved after it. A record is the number of a
/// text, then the arguments, each padded to whole words.
///
/// Requires: calls that take pointers are inlined, and SROA has run.
/// Ensures: no printf; printfTexts() lists the texts that records name.
class LowerPrintfPass : public llvm::PassInfoMixin<LowerPrintfPass> {
public:
  explicit LowerPrintfPass(unsigned BufferBytes) : BufferBytes(BufferBytes) {}
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  unsigned BufferBytes;
};

/// A format, or a string for %s.
struct PrintfText {
  std::string Text;
  std::vector<unsigned> ArgumentBytes;

  bool operator<(const PrintfText &Other) const {
    return std::tie(Text, ArgumentBytes) <
           std::tie(Other.Text, Other.ArgumentBytes);
  }
};

/// By number.
std::vector<PrintfText> printfTexts(const llvm::Module &M);
/// Null if the module doesn't print.
llvm::GlobalVariable *printfBuffer(llvm::Module &M);

} // namespace kernelcc

#endif
