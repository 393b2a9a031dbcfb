// Explicit SIMD: each work-item is a hardware thread that computes on vectors.
#pragma once

#include <sycl/sycl.hpp>

#include <sycl/ext/intel/esimd/bits.hpp>
#include <sycl/ext/intel/esimd/math.hpp>
#include <sycl/ext/intel/esimd/memory.hpp>
#include <sycl/ext/intel/esimd/reduction.hpp>
#include <sycl/ext/intel/esimd/simd.hpp>
#include <sycl/ext/intel/esimd/xmx/dpas.hpp>
#include <sycl/ext/intel/experimental/esimd/math.hpp>

// Internal to DPC++, but common in programs.
#define __ESIMD_NS sycl::ext::intel::esimd
#define __ESIMD_DNS __ESIMD_NS::detail
#define __ESIMD_ENS sycl::ext::intel::experimental::esimd
#define __ESIMD_EDNS __ESIMD_ENS::detail
