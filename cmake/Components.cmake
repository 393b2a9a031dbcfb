# How the project's libraries and programs are declared.

option(KERNELCC_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include_directories("${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/generated")
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} "${KERNELCC_SPIRV_HEADERS}")
add_compile_options(-Wall -Wextra -Wno-unused-parameter -fno-exceptions
  -ffunction-sections -fdata-sections $<$<BOOL:${KERNELCC_WERROR}>:-Werror>)
add_link_options(-fuse-ld=lld "-B${LLVM_TOOLS_BINARY_DIR}" LINKER:--gc-sections,--as-needed)

# kernelcc_library(NAME [SOURCES ...] [LLVM component ...] [LINK library ...]
#                  [NO_PRECOMPILED_HEADER])
# A static library of the .cpp files in the current folder, and SOURCES.
# LLVM is linked statically: loading its shared libraries takes longer than
# compiling a small kernel.
function(kernelcc_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_PRECOMPILED_HEADER "" "SOURCES;LLVM;LINK")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources} ${arg_SOURCES})
  llvm_map_components_to_libnames(llvm_libraries ${arg_LLVM})
  target_link_libraries(${name} PUBLIC ${arg_LINK} ${llvm_libraries})
  if(arg_NO_PRECOMPILED_HEADER)
    return()
  endif()
  get_property(owner GLOBAL PROPERTY KERNELCC_PRECOMPILED_HEADER_OWNER)
  if(owner)
    target_precompile_headers(${name} REUSE_FROM ${owner})
  else()
    target_precompile_headers(${name} PRIVATE "${PROJECT_SOURCE_DIR}/cmake/Precompiled.h")
    set_property(GLOBAL PROPERTY KERNELCC_PRECOMPILED_HEADER_OWNER ${name})
  endif()
endfunction()

# kernelcc_embed(OUTPUT_VARIABLE FUNCTION file ...)
# Builds files into the program. Names a source file that defines
# `llvm::ArrayRef<EmbeddedFile> kernelcc::FUNCTION()`: see target/EmbeddedFile.h.
# A file below include/ is known by its path from there, any other by its name.
function(kernelcc_embed output function)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  set(include "${CMAKE_CURRENT_SOURCE_DIR}/include")
  set(data "")
  set(symbols "")
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    cmake_path(IS_PREFIX include "${file}" in_include)
    if(in_include)
      cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${include}" OUTPUT_VARIABLE name)
    endif()
    string(MAKE_C_IDENTIFIER "${function}_${name}" symbol)
    string(APPEND data ".balign 16\n${symbol}: .incbin \"${file}\"\n${symbol}_end: .byte 0\n")
    string(APPEND symbols "extern const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "    {\"${name}\", {${symbol}, size_t(${symbol}_end - ${symbol})}},\n")
  endforeach()
  configure_file("${PROJECT_SOURCE_DIR}/cmake/Embedded.cpp.in" "${source}" @ONLY)
  set_source_files_properties("${source}" PROPERTIES
    OBJECT_DEPENDS "${ARGN}" SKIP_PRECOMPILE_HEADERS ON)
  set(${output} "${source}" PARENT_SCOPE)
endfunction()
