file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/Main\\.cpp$")
add_library(kernelcc-runner-tool STATIC ${sources})
target_link_libraries(kernelcc-runner-tool PUBLIC
  kernelcc-runner-opencl
  kernelcc-runner-vulkan
  kernelcc-simulator
)
target_compile_definitions(kernelcc-runner-tool PUBLIC KERNELCC_VERSION="${PROJECT_VERSION}")

add_executable(kernelcc-run Main.cpp)
target_link_libraries(kernelcc-run PRIVATE kernelcc-runner-tool)
# A driver may bring a newer C++ library than the system's, and then fails to
# load if the system's is already in the process. It must see ASan's malloc.
target_link_options(kernelcc-run PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--as-needed $<$<NOT:$<CONFIG:Sanitize>>:LINKER:--exclude-libs=ALL>)
