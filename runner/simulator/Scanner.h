// Reads the tokens of one line of vISA.

#ifndef KERNELCC_RUNNER_SIMULATOR_SCANNER_H
#define KERNELCC_RUNNER_SIMULATOR_SCANNER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <string>

namespace kernelcc::runner::sim {

/// Keeps the first problem and reads nothing after it, so callers need check
/// only once, at the end of the line.
class Scanner {
public:
  explicit Scanner(llvm::StringRef Line = "") : Rest(Line) {}

  /// The next character; 0 at the end of the line or at a comment.
  char peek();
  bool accept(llvm::StringRef Token);
  void expect(llvm::StringRef Token);
  void expectEnd();

  /// Letters, digits and underscores, perhaps after a percent sign.
  llvm::StringRef word();
  /// Everything up to the next space or comment.
  llvm::StringRef token();

  /// What stands between double quotes, or else a token.
  llvm::StringRef name();
  /// Decimal or hexadecimal, perhaps negative; wraps at 64 bits.
  int64_t integer();
  /// An integer from 0 to Max.
  uint32_t number(uint32_t Max = 0xffff);

  void fail(const llvm::Twine &Why);
  bool failed() const { return !Problem.empty(); }
  const std::string &problem() const { return Problem; }
  llvm::StringRef rest() { return peek() ? Rest : ""; }

private:
  llvm::StringRef take(size_t Length);

  llvm::StringRef Rest;
  std::string Problem;
};

} // namespace kernelcc::runner::sim

#endif
