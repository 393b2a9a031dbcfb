//===----------------------------------------------------------------------===//
// The built-in functions by name, each with the code that lowers its calls.
//
// Overloads are told apart by a shape, which has a letter for each parameter:
//   f, i, n  a float, an integer, or either; scalar or vector
//   F, I, N  the same, but all capitals have one type: where one is a vector,
//            scalars among them are widened to it
//   p        a pointer to numbers
//   a        any pointer
//   m, s, e  an image, a sampler, an event
// Parameters after a '|' may be left out.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_BUILTINS_BUILTINTABLE_H
#define KERNELCC_TARGET_BUILTINS_BUILTINTABLE_H

#include "target/builtins/BuiltinCall.h"
#include "llvm/ADT/StringMap.h"
#include <functional>

namespace kernelcc::builtins {

/// Builds a call's replacement and returns its value: for a void function, any
/// value. Returns null if there is no such built-in after all.
using Lowering = std::function<llvm::Value *(BuiltinCall &)>;

class BuiltinTable {
public:
  /// Holds every built-in function.
  BuiltinTable();

  void add(const llvm::Twine &Name, llvm::StringRef Shape, Lowering Lower);
  /// Adds all functions whose names begin with \p Prefix. Full names come
  /// before families, and longer prefixes before shorter ones.
  void addFamily(const llvm::Twine &Prefix, llvm::StringRef Shape,
                 Lowering Lower);

  /// Like a Lowering, for any call.
  llvm::Value *lower(BuiltinCall &C) const;

private:
  struct Overload {
    llvm::StringRef Shape;
    Lowering Lower;
  };
  using Overloads = llvm::SmallVector<Overload, 1>;

  llvm::StringMap<Overloads> Functions, Families;
};

void addAtomicBuiltins(BuiltinTable &Table);
void addCommonBuiltins(BuiltinTable &Table);
void addConversionBuiltins(BuiltinTable &Table);
void addGeometricBuiltins(BuiltinTable &Table);
void addGroupBuiltins(BuiltinTable &Table);
void addImageBuiltins(BuiltinTable &Table);
void addIntegerBuiltins(BuiltinTable &Table);
void addIntelBuiltins(BuiltinTable &Table);
void addMathBuiltins(BuiltinTable &Table);
void addMemoryBuiltins(BuiltinTable &Table);
void addRelationalBuiltins(BuiltinTable &Table);
void addWorkItemBuiltins(BuiltinTable &Table);

} // namespace kernelcc::builtins

#endif
