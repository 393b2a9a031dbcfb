#ifndef KERNELCC_TARGET_BUILTINS_MATHFIGURES_H
#define KERNELCC_TARGET_BUILTINS_MATHFIGURES_H

#include "target/Fields.h"

namespace kernelcc {

/// The `maths:` section of a target file.
struct MathFigures {
  void describe(Fields &F) {}
};

} // namespace kernelcc

#endif
