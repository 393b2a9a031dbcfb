//===----------------------------------------------------------------------===//
// Running outside programs, such as the SPIR-V translator and the finalizer.
// Everything here may be used from several threads.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_TOOLS_H
#define KERNELCC_TARGET_TOOLS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace kernelcc {

struct Tool {
  llvm::StringLiteral Name;
  llvm::StringLiteral Variable; ///< Names the program, overriding the search.
  llvm::StringLiteral Origin;   ///< Where to get it.
};

inline constexpr Tool Translator = {
    "llvm-spirv-19", "KERNELCC_LLVM_SPIRV",
    "the llvm-spirv-19 package of your distribution or of conda-forge"};
inline constexpr Tool Disassembler = {"spirv-dis", "KERNELCC_SPIRV_DIS",
                                      "the spirv-tools package"};
inline constexpr Tool Finalizer = {"GenX_IR", "KERNELCC_GENX_IR",
                                   "the libigc-tools package"};

/// Looks in the tool's variable, then beside this program, then on PATH.
llvm::Expected<std::string> findTool(const Tool &Wanted);

/// A new, empty folder. It is removed with its contents on destruction, and by
/// abandonTools().
class ScratchFolder {
public:
  static llvm::Expected<ScratchFolder> create();
  ScratchFolder(ScratchFolder &&Other) noexcept
      : Path(std::exchange(Other.Path, "")) {}
  ~ScratchFolder();

  const std::string &path() const { return Path; }
  bool contains(llvm::StringRef Name) const;
  llvm::Error write(llvm::StringRef Name, llvm::StringRef Bytes) const;
  llvm::Expected<std::string> read(llvm::StringRef Name) const;

private:
  explicit ScratchFolder(std::string Path) : Path(std::move(Path)) {}
  std::string Path;
};

struct ToolResult {
  int Status;
  std::string Messages; ///< Standard output and standard error.
};

/// Runs a tool with \p Folder as its working directory. It is an error if the
/// tool is missing, is killed or hangs, but not if it exits with a status.
llvm::Expected<ToolResult> runTool(const Tool &Wanted,
                                   llvm::ArrayRef<std::string> Arguments,
                                   const ScratchFolder &Folder, bool Verbose);

/// Runs `tool ARGUMENTS input -o output`, which must succeed, and returns the
/// output.
llvm::Expected<std::string> convertWithTool(const Tool &Wanted,
                                            std::vector<std::string> Arguments,
                                            llvm::StringRef Input,
                                            bool Verbose);

/// Stops the running tools and removes all scratch folders, for a program that
/// is about to die. Later calls in this header never return.
void abandonTools();

} // namespace kernelcc

#endif
