#ifndef KERNELCC_DRIVER_DOCTOR_H
#define KERNELCC_DRIVER_DOCTOR_H

#include "llvm/Support/raw_ostream.h"

namespace kernelcc {

/// Says which outside tools were found, and which outputs can be made.
void printDoctor(llvm::raw_ostream &OS);

} // namespace kernelcc

#endif
