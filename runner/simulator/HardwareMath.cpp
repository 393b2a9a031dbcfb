#include "runner/simulator/HardwareMath.h"
#include "runner/simulator/Memory.h"
#include "llvm/ADT/bit.h"
#include <algorithm>
#include <cfloat>
#include <cmath>

namespace kernelcc::runner::sim::hardware {

/// A float within Bound of Exact, of the same sign.
static double within(double Exact, double Bound) {
  float Nearest = Exact;
  if (Nearest == Exact || Nearest == 0 || !std::isfinite(Nearest))
    return Nearest;
  double Share = int64_t(scramble(llvm::bit_cast<uint64_t>(Exact))) * 0x1p-63;
  double Magnitude = std::fabs(Exact);
  float Result =
      std::clamp<double>(Magnitude + Share * Bound, FLT_TRUE_MIN, FLT_MAX);
  if (std::fabs(Result - Magnitude) > Bound)
    Result = std::nextafter(Result, Result < Magnitude ? INFINITY : 0);
  return std::copysign(Result, Exact);
}

static double withinUlps(double Exact, double Ulps) {
  int Exponent = std::clamp(std::ilogb(Exact), FLT_MIN_EXP - 1, FLT_MAX_EXP);
  return within(Exact, std::ldexp(Ulps, Exponent - (FLT_MANT_DIG - 1)));
}

double inv(double X) { return withinUlps(1 / X, 1); }
double sqrt(double X) { return withinUlps(std::sqrt(X), 1); }
double rsqrt(double X) { return withinUlps(1 / std::sqrt(X), 2); }
double exp2(double X) { return withinUlps(std::exp2(X), 3); }

double log2(double X) {
  double Exact = std::log2(X);
  return within(Exact, 0x1p-21 * std::max(1.0, std::fabs(Exact)));
}

double pow(double X, double Y) { return exp2(float(Y * log2(std::fabs(X)))); }

static double trigonometric(double Exact) {
  return std::clamp(within(Exact, 0.0008), -1.0, 1.0);
}

double sin(double X) { return trigonometric(std::sin(X)); }
double cos(double X) { return trigonometric(std::cos(X)); }

} // namespace kernelcc::runner::sim::hardware
