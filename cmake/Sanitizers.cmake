# The build type Sanitize: ASan, UBSan and assertions.

set(KERNELCC_SANITIZE OFF)
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  set(KERNELCC_SANITIZE ON)
  set(CMAKE_CXX_FLAGS_SANITIZE
    "-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all")
  # The hosts of the library and the plug-in have no sanitizer run-time.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libclang_rt.asan-x86_64.so
    OUTPUT_VARIABLE run_time COMMAND_ERROR_IS_FATAL ANY)
  cmake_path(GET run_time PARENT_PATH run_time_folder)
  set(CMAKE_SHARED_LINKER_FLAGS_SANITIZE "-shared-libsan -Wl,-rpath,${run_time_folder}")
  set(CMAKE_MODULE_LINKER_FLAGS_SANITIZE "${CMAKE_SHARED_LINKER_FLAGS_SANITIZE}")
endif()

# For the code that the fuzzers reach. It slows a program, so the rest goes without.
set(KERNELCC_FUZZ_COVERAGE $<$<CONFIG:Sanitize>:-fsanitize=fuzzer-no-link>)
