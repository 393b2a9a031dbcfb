# Embeds a kernel in a Vulkan program.
#   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && build/scale
cmake_minimum_required(VERSION 3.20)
project(scale LANGUAGES C)

find_package(kernelcc 0.1 REQUIRED)
find_package(Vulkan 1.1 REQUIRED)

kernelcc_add_kernels(kernels SOURCES scale.cl TARGETS vulkan-mobile EMBED)

add_executable(scale host.c)
target_compile_features(scale PRIVATE c_std_11)
target_link_libraries(scale PRIVATE kernels Vulkan::Vulkan)
