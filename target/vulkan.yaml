extends: vulkan1.2
description: The same as vulkan1.2
