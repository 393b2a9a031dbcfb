#ifndef KERNELCC_TARGET_VISA_MACHINE_PRINTER_H
#define KERNELCC_TARGET_VISA_MACHINE_PRINTER_H

#include "target/visa/machine/MachineIR.h"
#include "llvm/Support/raw_ostream.h"
#include <functional>

namespace kernelcc::visa {

/// Writes a kernel in the syntax that the finalizer reads. Only the variables
/// and labels in use are declared.
class Printer {
public:
  /// Gives a comment to put before an instruction, or nothing.
  using Commenter = std::function<std::string(const Inst &)>;

  explicit Printer(const Kernel &K);

  void print(llvm::raw_ostream &OS, const Commenter &Comment = nullptr) const;
  void print(llvm::raw_ostream &OS, const Inst &I) const;
  bool hasLabel(unsigned Block) const {
    return K.Blocks[Block].IsEntry || IsTarget[Block];
  }
  /// Of labels and of predicates, which the finalizer numbers in 16 bits.
  size_t countOfCommonestName() const;

private:
  struct Declaration {
    std::string Name;
    /// The variable's own type first, then those of its aliases.
    llvm::SmallVector<DataType, 2> Types;
  };

  void declare(const Operand &O);
  void declare(VariableId Var);
  std::string aliasName(VariableId Var, DataType Ty) const;
  std::string label(unsigned Block) const;
  void printDeclaration(llvm::raw_ostream &OS, VariableId Var) const;
  void printHeader(llvm::raw_ostream &OS) const;
  void printOperand(llvm::raw_ostream &OS, const Inst &I, unsigned Index) const;
  void printLscAddress(llvm::raw_ostream &OS, const Inst &I) const;

  const Kernel &K;
  std::vector<Declaration> Declarations;
  std::vector<VariableId> Declared;
  std::vector<bool> IsTarget;
};

} // namespace kernelcc::visa

#endif
