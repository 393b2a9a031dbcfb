//===----------------------------------------------------------------------===//
// A vector is a list of scalars wherever they happen to be, so a select, a
// shuffle or a cast costs nothing until something uses it. This finds the
// regions in such a list, and moves it where there are none.
//===----------------------------------------------------------------------===//

#ifndef KERNELCC_TARGET_VISA_ESIMD_PACKER_H
#define KERNELCC_TARGET_VISA_ESIMD_PACKER_H

#include "target/visa/select/Builder.h"
#include <map>

namespace kernelcc::visa {

/// Some neighbouring elements of a vector.
struct Slice {
  unsigned First, Count;
};

/// Cuts \p Count elements into powers of two up to \p Most, largest first.
llvm::SmallVector<Slice> slicesOf(unsigned Count, unsigned Most);

/// Each of the first \p Count lanes of a region or an immediate.
Elements lanesOf(const Operand &Region, unsigned Count);

class Packer {
public:
  Packer(Kernel &K, Builder &B) : K(K), B(B) {}

  /// The most lanes in an instruction: two registers of dwords.
  unsigned maxLanes() const { return K.RegisterBytes / 2; }
  /// A new variable of \p Count elements.
  Operand variable(DataType Ty, unsigned Count);
  /// \p Values as the source of one instruction.
  Operand source(llvm::ArrayRef<Scalar> Values);
  /// \p Values side by side, from a multiple of \p AlignBytes.
  Operand dense(llvm::ArrayRef<Scalar> Values, unsigned AlignBytes = 1);
  /// The same from the start of a register, for a message.
  Operand raw(llvm::ArrayRef<Scalar> Values);
  /// \p Values in a new variable, with room for \p Spare more.
  Operand copy(llvm::ArrayRef<Scalar> Values, unsigned Spare = 0);
  /// The bytes of \p Values as elements of \p Ty.
  Elements regroup(llvm::ArrayRef<Scalar> Values, DataType Ty);
  /// New elements, in a variable for each \p PerVariable of them.
  Elements allocate(DataType Ty, unsigned Count, unsigned PerVariable);
  /// Writes \p From to elements that allocate() gave.
  void assign(llvm::ArrayRef<Scalar> To, llvm::ArrayRef<Scalar> From);

private:
  /// One instruction that writes Count elements, Step apart.
  struct Move {
    unsigned First, Count, Step;
    Operand From;
  };
  using Plan = llvm::SmallVector<Move, 4>;

  void fill(const Operand &To, llvm::ArrayRef<Scalar> Values);
  void fillSlice(const Operand &To, llvm::ArrayRef<Scalar> Values);
  bool fillPattern(const Operand &To, llvm::ArrayRef<Scalar> Values);
  std::optional<Operand> mostlyFrom(llvm::ArrayRef<Scalar> Values) const;
  std::optional<Operand> regionOf(llvm::ArrayRef<Scalar> Values, unsigned Count,
                                  unsigned Step, unsigned Width) const;
  Move longestMove(llvm::ArrayRef<Scalar> Values, unsigned First) const;
  Plan planOver(llvm::ArrayRef<Scalar> Values,
                std::optional<Operand> Base) const;
  Plan plan(llvm::ArrayRef<Scalar> Values) const;

  Kernel &K;
  Builder &B;
  /// By their home, the size of their elements, and those elements.
  std::map<std::vector<uint64_t>, Operand> Constants;
};

} // namespace kernelcc::visa

#endif
