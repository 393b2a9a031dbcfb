find_package(Vulkan 1.3 REQUIRED)
kernelcc_library(kernelcc-runner-vulkan NO_PRECOMPILED_HEADER
  LINK kernelcc-runner Vulkan::Vulkan)
# `VkFooInfo Info{VK_STRUCTURE_TYPE_FOO_INFO}` leaves the other fields zero.
target_compile_options(kernelcc-runner-vulkan PRIVATE -Wno-missing-field-initializers)
