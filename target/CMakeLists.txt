add_subdirectory(builtins)

file(GLOB target_files CONFIGURE_DEPENDS *.yaml)
kernelcc_embed(embedded builtinTargetFiles ${target_files})

# The description and the back ends refer to each other, so they are one library.
file(GLOB backends CONFIGURE_DEPENDS spirv/*.cpp vector-compute/*.cpp
  vulkan/*.cpp visa/*.cpp visa/*/*.cpp)
kernelcc_library(kernelcc-target SOURCES ${embedded} ${backends}
  LINK kernelcc-builtins kernelcc-passes ${CMAKE_DL_LIBS} LLVM bitwriter linker object)
set_source_files_properties(TargetFile.cpp TargetLoader.cpp TargetPrinter.cpp
  PROPERTIES COMPILE_OPTIONS "${KERNELCC_FUZZ_COVERAGE}" SKIP_PRECOMPILE_HEADERS ${KERNELCC_SANITIZE})
