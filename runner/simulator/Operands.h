// Declares variables and decodes the operands that name them.

#ifndef KERNELCC_RUNNER_SIMULATOR_OPERANDS_H
#define KERNELCC_RUNNER_SIMULATOR_OPERANDS_H

#include "runner/simulator/Device.h"
#include "runner/simulator/Program.h"
#include "runner/simulator/Scanner.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace kernelcc::runner::sim {

/// Scans the current line. A direct operand that it returns without failing
/// lies inside its variable, so running it needs no further check.
class OperandParser : public Scanner {
public:
  OperandParser(Program &P, const Device &Gpu);

  void startLine(llvm::StringRef Line) { Scanner::operator=(Scanner(Line)); }

  /// The rest of a .decl and of an .input line.
  void declaration();
  void input();

  Operand source(unsigned Lanes);
  Operand destination(unsigned Lanes);
  Operand predicate();
  /// The first source of addr_add.
  Operand address(unsigned Lanes);
  /// A variable and perhaps a place in it: `v`, `v.32` or `v(1,0)`. Its
  /// elements are consecutive, and the caller checks its size.
  Operand raw();
  /// A raw operand's first element, or a bare number.
  Operand scalarOrNumber();
  Operand constant(Type Ty, uint64_t Bits);

  /// Reads a raw operand as an element of type Ty for each lane.
  Operand perLane(Operand Raw, Type Ty, unsigned Lanes);
  void requireBytes(const Operand &Op, uint64_t Bytes);
  void requireLanes(const Operand &Op, unsigned Lanes);

  const Device &device() const { return Gpu; }

private:
  enum class Class : uint8_t { Null, General, Predicate, Address, State };

  struct Variable {
    Class Kind = Class::Null;
    Type Ty = Type::UD;
    uint32_t Offset = 0, Elements = 0;
    /// The variable that this one is an alias into, or itself.
    Span Root = {0, 0};
  };

  uint32_t allocate(uint32_t Bytes);
  void predefine();
  void generalDeclaration(Variable &V);
  Variable variable();
  Type typeNamed(llvm::StringRef Name);
  Modifier modifier();
  Operand at(const Variable &V, uint64_t OffsetBytes);
  uint64_t rowAndColumn(const Variable &V);
  Operand vectorOperand(unsigned Lanes, bool IsDestination);
  Operand indirect(unsigned Lanes);
  void region(Operand &Op, unsigned Lanes);
  Operand immediate(unsigned Lanes);
  Operand packedImmediate(llvm::StringRef Suffix, uint32_t Bits,
                          unsigned Lanes);
  Operand addressOf(const Variable &V, int64_t OffsetBytes);

  Program &P;
  const Device &Gpu;
  llvm::StringMap<Variable> Variables;
  std::map<uint64_t, uint32_t> ConstantOffsets;
};

} // namespace kernelcc::runner::sim

#endif
