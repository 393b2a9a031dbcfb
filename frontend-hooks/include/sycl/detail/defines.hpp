// The macros of SYCL and DPC++, and the annotations that the front end reads.
#pragma once

#define SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(...)                                 \
  __attribute__((annotate("kernelcc.property", (__VA_ARGS__).makes_kernel)))
#define SYCL_EXTERNAL __attribute__((annotate("kernelcc.external")))

// A kernel that uses the function or class gets this error.
#define __KCC_UNSUPPORTED(message)                                             \
  __attribute__((annotate("kernelcc.unsupported", message)))

// Every kernel is an ESIMD kernel.
#define SYCL_ESIMD_KERNEL
#define SYCL_ESIMD_FUNCTION
#define ESIMD_INLINE inline __attribute__((always_inline))
#define ESIMD_NOINLINE __attribute__((noinline))
#define ESIMD_NODEBUG __attribute__((nodebug))
#define ESIMD_PRIVATE                                                          \
  __KCC_UNSUPPORTED("ESIMD_PRIVATE variables are not supported")
#define ESIMD_REGISTER(offset)

#define __ESIMD_NS sycl::ext::intel::esimd
#define __ESIMD_DNS sycl::ext::intel::esimd::detail
#define __ESIMD_ENS sycl::ext::intel::experimental::esimd
#define __ESIMD_XMX_NS sycl::ext::intel::esimd::xmx

#define SYCL_EXT_ONEAPI_FREE_FUNCTION_KERNELS 1
