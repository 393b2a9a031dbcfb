// The extended maths unit, on floats, made as inaccurate as it is allowed to
// be. Each error is a hash of the exact result, spread over the whole bound; a
// result that a float holds exactly has none. docs/simulator.md has the bounds.

#ifndef KERNELCC_RUNNER_SIMULATOR_HARDWAREMATH_H
#define KERNELCC_RUNNER_SIMULATOR_HARDWAREMATH_H

namespace kernelcc::runner::sim::hardware {

double inv(double X);
double sqrt(double X);
double rsqrt(double X);
double exp2(double X);
double log2(double X);
double pow(double X, double Y);
double sin(double X);
double cos(double X);

} // namespace kernelcc::runner::sim::hardware

#endif
