// As much of SYCL as ESIMD kernels, and the programs around them, need.
#pragma once

#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/math.hpp>
#include <sycl/unsupported.hpp>
#include <sycl/usm.hpp>

// Programs use these without including them. The front end defines the macro
// when it sees signs of that.
#ifdef __KCC_NEEDS_LIBRARY
#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <memory>
#include <string>
#include <vector>
#endif
