extends: vulkan1.1
description: Vulkan 1.2 with 8-, 16- and 64-bit types

spirv:
  version: "1.5"
