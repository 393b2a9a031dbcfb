add_library(kernelcc-library SHARED Guarded.cpp Library.cpp)
target_link_libraries(kernelcc-library PRIVATE kernelcc-driver)
# It looks for outside tools beside itself, and the build links them into bin.
set_target_properties(kernelcc-library PROPERTIES
  OUTPUT_NAME kernelcc EXPORT_NAME library SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
# A driver in the same process may bring another LLVM and another C++ library.
target_link_options(kernelcc-library PRIVATE -static-libstdc++ -static-libgcc
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map" LINKER:-z,defs,-z,nodelete)
