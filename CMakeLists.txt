cmake_minimum_required(VERSION 3.25)

# The build needs Clang 19 anyway, for the built-in library.
if(NOT DEFINED ENV{CC} AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_C_COMPILER clang-19)
  find_program(CMAKE_CXX_COMPILER clang++-19)
endif()
project(kernelcc VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Offline compiler for GPU kernels")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Dependencies)
include(Components)
include(Sanitizers)

add_subdirectory(passes)
add_subdirectory(target)
add_subdirectory(frontend-hooks)
add_subdirectory(driver)
add_subdirectory(runner)
add_subdirectory(packaging)
add_subdirectory(test)

configure_file(cmake/env.sh.in env.sh @ONLY)
