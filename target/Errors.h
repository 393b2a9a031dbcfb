#ifndef KERNELCC_TARGET_ERRORS_H
#define KERNELCC_TARGET_ERRORS_H

#include "llvm/Support/Error.h"
#include <string>

namespace kernelcc {

/// A fault at a place in a file that Clang doesn't read.
class LocatedError : public llvm::ErrorInfo<LocatedError> {
public:
  LocatedError(std::string Location, const llvm::Twine &Message)
      : Location(std::move(Location)), Message(Message.str()) {}

  void log(llvm::raw_ostream &OS) const override {
    OS << Location << ": " << Message;
  }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  inline static char ID;
  std::string Location; ///< file:line:column
  std::string Message;
};

/// "; did you mean 'x'?" if one of \p Choices is close to \p Given, else "".
template <typename Strings>
std::string suggestion(llvm::StringRef Given, const Strings &Choices) {
  llvm::StringRef Best;
  size_t Limit = Given.size() / 3 + 2;
  for (llvm::StringRef Choice : Choices)
    if (size_t Distance = Given.edit_distance_insensitive(Choice, true, Limit);
        Distance < Limit) {
      Best = Choice;
      Limit = Distance;
    }
  return Best.empty() ? "" : ("; did you mean '" + Best + "'?").str();
}

} // namespace kernelcc

#endif
