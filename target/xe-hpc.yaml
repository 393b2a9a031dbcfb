extends: xe-hpg
description: Intel Xe-HPC (Data Center GPU Max)

registers:
  bytes: 64
  flags: 4
simd-widths: [16, 32]
memory:
  local-bytes: 131072
extensions:
  - +cl_khr_fp64
  - +cl_intel_subgroup_2d_block_io
  - -cl_khr_3d_image_writes
features:
  - +__opencl_c_fp64
  - -__opencl_c_images
  - -__opencl_c_3d_image_writes
  - -__opencl_c_read_write_images

visa:
  platform: PVCXT
  product-id: 1271
  finalizer-options:
    - hasRNEandDenorm
    - boundsChecking
    - presched-rp 100
    - nodpsendreorder
    - preserver0
    - presched-ctrl 6
    - enableHalfLSC
    - hasInt64Add
    - partialInt64
  int64: partial
  instructions: [add3, bfn, block2d, divm, integer-mad, rol]
  dpas-lanes: 16
  message-lanes: 32
  binding-table: false
  inline-data-bytes: 0

passes:
  sink-into-loops:
    # A block read fills 8 registers or more, and the finalizer moves it further
    # up by itself, so it starts right at its run of dpas.
    read-distance: 0
