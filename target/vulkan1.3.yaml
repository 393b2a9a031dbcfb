extends: vulkan1.2
description: Vulkan 1.3 with 8-, 16- and 64-bit types

spirv:
  version: "1.6"
