extends: xe-hpc
description: Intel Xe2 (Arc B-series, Lunar Lake); SPIR-V only
outputs: [spirv]

extensions: [+cl_khr_3d_image_writes]
features:
  - +__opencl_c_images
  - +__opencl_c_3d_image_writes
  - +__opencl_c_read_write_images
