// The older, experimental names of the memory functions.
#pragma once

#include <sycl/ext/intel/esimd.hpp>
