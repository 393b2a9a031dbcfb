add_compile_options(${KERNELCC_FUZZ_COVERAGE})

# What the executors share: launches, images and the interface.
kernelcc_library(kernelcc-runner LLVM Support NO_PRECOMPILED_HEADER)

add_subdirectory(opencl)
add_subdirectory(vulkan)
add_subdirectory(simulator)
add_subdirectory(tool)
