#ifndef KERNELCC_TARGET_BUILTINS_MATHFIGURES_H
#define KERNELCC_TARGET_BUILTINS_MATHFIGURES_H

#include "target/Fields.h"

namespace kernelcc {

/// The `maths:` section of a target file. The defaults promise nothing.
struct MathFigures {
  static constexpr unsigned MaxUlps = 1 << 24;

  /// Whether llvm.fma is one correctly rounded operation for each float type.
  bool FusedMultiplyAdd = false;
  /// Whether conversions between half and float keep subnormals and round to
  /// nearest even.
  bool HalfConversions = false;
  /// The worst error of the hardware's float instructions, over all inputs.
  unsigned SqrtUlps = MaxUlps, RsqrtUlps = MaxUlps, Exp2Ulps = MaxUlps,
           Log2Ulps = MaxUlps;

  void describe(Fields &F) {
    F.flag("maths.fused-multiply-add", FusedMultiplyAdd);
    F.flag("maths.half-conversions", HalfConversions);
    F.number("maths.sqrt-ulps", SqrtUlps, {1, MaxUlps});
    F.number("maths.rsqrt-ulps", RsqrtUlps, {1, MaxUlps});
    F.number("maths.exp2-ulps", Exp2Ulps, {1, MaxUlps});
    F.number("maths.log2-ulps", Log2Ulps, {1, MaxUlps});
  }
};

} // namespace kernelcc

#endif
