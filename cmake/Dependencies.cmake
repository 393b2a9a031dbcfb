# Finds what the build needs, in the system or where scripts/setup.sh put it.

if(DEFINED ENV{XDG_CACHE_HOME})
  set(user_cache "$ENV{XDG_CACHE_HOME}")
else()
  set(user_cache "$ENV{HOME}/.cache")
endif()
set(KERNELCC_TOOLS "${user_cache}/kernelcc/tools" CACHE PATH
  "Folder of the conda-forge environments that scripts/setup.sh installs")

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_program(KERNELCC_CLANG NAMES clang HINTS "${LLVM_TOOLS_BINARY_DIR}"
  NO_DEFAULT_PATH REQUIRED)
set(KERNELCC_CLANG_HEADERS "${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include")
find_path(KERNELCC_SPIRV_HEADERS spirv/unified1/spirv.hpp11
  HINTS "${KERNELCC_TOOLS}/spirv/include" REQUIRED)

# kernelcc looks for its outside tools beside itself before it tries PATH.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
foreach(tool llvm-spirv-19 spirv-dis)
  find_program(KERNELCC_${tool} ${tool}
    HINTS "${KERNELCC_TOOLS}/spirv/bin" "${KERNELCC_TOOLS}/translator/bin")
  if(KERNELCC_${tool})
    file(CREATE_LINK "${KERNELCC_${tool}}" "${PROJECT_BINARY_DIR}/bin/${tool}" SYMBOLIC)
  endif()
endforeach()
