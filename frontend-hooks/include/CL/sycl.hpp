// The name of the header, and of the namespace, before SYCL 2020.
#pragma once

#include <sycl/sycl.hpp>

namespace cl {
namespace sycl = ::sycl;
} // namespace cl
