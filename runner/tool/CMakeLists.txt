file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kernelcc-run ${sources})
target_compile_definitions(kernelcc-run PRIVATE KERNELCC_VERSION="${PROJECT_VERSION}")
target_link_libraries(kernelcc-run PRIVATE
  kernelcc-runner-opencl
  kernelcc-runner-vulkan
  kernelcc-simulator
)
# A driver may bring a newer C++ library than the system's, and then fails to
# load if the system's is already in the process.
target_link_options(kernelcc-run PRIVATE
  -static-libstdc++ -static-libgcc LINKER:--as-needed,--exclude-libs=ALL)
