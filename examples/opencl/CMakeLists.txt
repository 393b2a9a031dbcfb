# Builds SPIR-V that an OpenCL program loads from a file.
#   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
#   build/squares build/kernels.gen12.spv
cmake_minimum_required(VERSION 3.20)
project(squares LANGUAGES C)

find_package(kernelcc 0.1 REQUIRED)
find_package(OpenCL 2.1 REQUIRED)

kernelcc_add_kernels(kernels SOURCES squares.cl TARGETS gen12)

add_executable(squares host.c)
target_link_libraries(squares PRIVATE OpenCL::OpenCL)
