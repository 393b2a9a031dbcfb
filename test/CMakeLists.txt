find_package(Python3 3.9 COMPONENTS Interpreter)
find_file(KERNELCC_LIT lit.py HINTS "${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit")
if(NOT KERNELCC_LIT OR NOT Python3_FOUND)
  message(STATUS "The tests need Python and LLVM's lit; scripts/test.sh installs them")
  return()
endif()
configure_file(kernelcc-lit.in "${PROJECT_BINARY_DIR}/bin/kernelcc-lit" @ONLY
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
    WORLD_READ WORLD_EXECUTE)

add_executable(visa-checker-test target/visa/Inputs/CheckerTest.cpp)
target_link_libraries(visa-checker-test PRIVATE kernelcc-target)
add_subdirectory(fuzz)
