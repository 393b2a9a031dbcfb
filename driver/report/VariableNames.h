//===----------------------------------------------------------------------===//
// Names optimised values after the variables that they were assigned to. The
// link is the place of the assigned expression, which a value keeps when it is
// moved or split into lanes; debug values don't survive that.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_DRIVER_REPORT_VARIABLENAMES_H
#define KERNELCC_DRIVER_REPORT_VARIABLENAMES_H

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include <map>

namespace kernelcc {

class VariableNames {
public:
  /// Notes the assignments in Clang's unoptimised output.
  void read(const llvm::Module &M);
  /// The variable that holds \p V, or else its operation in parentheses.
  std::string of(const llvm::Value &V) const;

private:
  using Spot = std::tuple<const llvm::DIFile *, unsigned, unsigned>;
  static Spot spotOf(const llvm::DILocation &At) {
    return {At.getFile(), At.getLine(), At.getColumn()};
  }
  std::string own(const llvm::Value &V) const;
  void note(const llvm::Value &Source, const llvm::Value &Address);

  /// Empty where a macro assigns to several.
  std::map<Spot, std::string> Assigned;
};

} // namespace kernelcc

#endif
