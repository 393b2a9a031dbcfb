#ifndef KERNELCC_TARGET_PASSRUNNER_H
#define KERNELCC_TARGET_PASSRUNNER_H

#include "target/Backend.h"
#include "llvm/ADT/StringSet.h"

namespace kernelcc {

/// How passes are watched and steered from the command line.
struct PassControls {
  llvm::StringSet<> Disabled;
  llvm::StringSet<> PrintAfter;
  bool VerifyEach = false;
};

/// Owns LLVM's pass machinery, set up for one target and back end, and a list
/// of steps to run.
class PassRunner {
public:
  /// Fails on an unknown pass or figure in \p T or \p Controls. The arguments
  /// must outlive the result. IR is printed to \p Log.
  static llvm::Expected<std::unique_ptr<PassRunner>>
  create(const TargetDescription &T, const Backend &Back,
         const PassControls &Controls, llvm::raw_ostream &Log);
  ~PassRunner();

  /// Adds a step from its text.
  llvm::Error addPipeline(llvm::StringRef Text);
  /// Adds all that lies between linking and Backend::emit.
  llvm::Error addCompilation(unsigned OptLevel);

  void print(llvm::raw_ostream &OS);
  /// Runs the steps, and says whether they all did without reporting an error.
  bool run(llvm::Module &M);

  llvm::ModuleAnalysisManager &analyses();
  const PassTable &table() const;

private:
  struct State;
  explicit PassRunner(std::unique_ptr<State> S);
  std::unique_ptr<State> S;
};

} // namespace kernelcc

#endif
