// Explicit SIMD: each work-item is a hardware thread that computes on vectors.
#pragma once

#include <sycl/sycl.hpp>

#include <sycl/ext/intel/esimd/bits.hpp>
#include <sycl/ext/intel/esimd/math.hpp>
#include <sycl/ext/intel/esimd/memory.hpp>
#include <sycl/ext/intel/esimd/reduction.hpp>
#include <sycl/ext/intel/esimd/simd.hpp>
#include <sycl/ext/intel/experimental/esimd/math.hpp>
