find_program(KERNELCC_LLVM_LINK NAMES llvm-link HINTS "${LLVM_TOOLS_BINARY_DIR}"
  NO_DEFAULT_PATH REQUIRED)

# The maths library is one source, compiled for each width and for hardware
# without and with fused multiply-add. The thresholds turn short branches into
# selects.
file(GLOB library_sources CONFIGURE_DEPENDS library/*.cl library/*.h)
set(libraries "")
foreach(fused 0 1)
  set(parts "")
  foreach(bits 32 64)
    set(part "${CMAKE_CURRENT_BINARY_DIR}/maths-${fused}-f${bits}.bc")
    add_custom_command(OUTPUT "${part}"
      COMMAND "${KERNELCC_CLANG}" -cc1 -triple spir -cl-std=CL1.2 -O2 -Wall -Werror
        -discard-value-names -emit-llvm-bc
        -mllvm -phi-node-folding-threshold=32
        -mllvm -two-entry-phi-node-folding-threshold=32
        -DFUSED=${fused} -DBITS=${bits}
        $<$<EQUAL:${bits},32>:-cl-single-precision-constant>
        "${CMAKE_CURRENT_SOURCE_DIR}/library/library.cl" -o "${part}"
      DEPENDS ${library_sources} COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND parts "${part}")
  endforeach()
  set(library "${CMAKE_CURRENT_BINARY_DIR}/maths-${fused}.bc")
  add_custom_command(OUTPUT "${library}"
    COMMAND "${KERNELCC_LLVM_LINK}" ${parts} -o "${library}"
    DEPENDS ${parts} VERBATIM)
  list(APPEND libraries "${library}")
endforeach()

kernelcc_embed(embedded mathLibraries ${libraries})
kernelcc_library(kernelcc-builtins SOURCES "${embedded}"
  LLVM bitreader linker demangle LINK kernelcc-passes)
