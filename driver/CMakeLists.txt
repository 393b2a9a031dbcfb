set(generated "${PROJECT_BINARY_DIR}/generated/driver")
configure_file(Version.h.in "${generated}/Version.h")
list(TRANSFORM LLVM_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE llvm_includes)
add_custom_command(OUTPUT "${generated}/Options.inc" DEPENDS Options.td VERBATIM
  COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen" -gen-opt-parser-defs ${llvm_includes}
    "${CMAKE_CURRENT_SOURCE_DIR}/Options.td" -o "${generated}/Options.inc")

file(GLOB report CONFIGURE_DEPENDS report/*.cpp)
kernelcc_embed(page reportPage "${CMAKE_CURRENT_SOURCE_DIR}/report/page.html")
kernelcc_library(kernelcc-driver SOURCES "${generated}/Options.inc" ${report} ${page}
  LINK kernelcc-frontend kernelcc-target LLVM irreader option)

add_executable(kernelcc programs/kernelcc.cpp programs/Clspv.cpp programs/Process.cpp)
add_executable(kernelcc-opt programs/kernelcc-opt.cpp)
foreach(program kernelcc kernelcc-opt)
  target_link_libraries(${program} PRIVATE kernelcc-driver)
  # Relocations and symbol look-ups would be much of a small compile.
  target_link_options(${program} PRIVATE -no-pie -static-libstdc++ -static-libgcc)
endforeach()
file(CREATE_LINK kernelcc "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/kernelcc-clspv" SYMBOLIC)

add_subdirectory(library)
add_subdirectory(plugin)
