#ifndef KERNELCC_TEST_FUZZ_SIMULATE_H
#define KERNELCC_TEST_FUZZ_SIMULATE_H

#include "runner/simulator/Zebin.h"

/// Runs the start of each kernel, on arguments that fit its parameters.
void simulateBriefly(std::unique_ptr<kernelcc::runner::sim::Zebin> Module);

#endif
