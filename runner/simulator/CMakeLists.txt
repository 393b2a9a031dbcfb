kernelcc_library(kernelcc-simulator
  LLVM Support Object LINK kernelcc-runner NO_PRECOMPILED_HEADER)
# Lanes wrap on overflow, and kernels change the rounding mode.
target_compile_options(kernelcc-simulator PRIVATE
  -fwrapv -frounding-math -ffp-contract=off -fno-math-errno)
# GCC vectorises the loops over lanes only at this level.
target_compile_options(kernelcc-simulator PRIVATE $<$<CONFIG:Release>:-O3>)
