#ifndef KERNELCC_TARGET_VISA_VISAFIGURES_H
#define KERNELCC_TARGET_VISA_VISAFIGURES_H

#include "target/Fields.h"

namespace kernelcc {

/// The `visa:` section of a target file.
struct VisaFigures {
  void describe(Fields &F) {}
};

} // namespace kernelcc

#endif
