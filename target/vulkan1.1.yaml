extends: vulkan-mobile
description: Vulkan 1.1 with 8-, 16- and 64-bit types

integer-widths: [8, 16, 32, 64]
max-work-group-size: 1024

memory:
  local-bytes: 32768

extensions:
  - +cl_khr_int64_base_atomics
  - +cl_khr_int64_extended_atomics
  - +cl_khr_fp16
  - +cl_khr_fp64
  - +cl_khr_subgroups
  - +cl_khr_subgroup_shuffle
  - +cl_khr_subgroup_shuffle_relative
  - +cl_khr_subgroup_extended_types
features:
  - +__opencl_c_fp64
  - +__opencl_c_read_write_images
  - +__opencl_c_subgroups

vulkan:
  storage-widths: [8, 16, 32, 64]
  rounding-modes: true
