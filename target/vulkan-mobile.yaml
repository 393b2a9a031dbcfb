description: Vulkan 1.1 with no 8-, 16- or 64-bit types
environment: vulkan
outputs: [spirv]
pointer-bits: 32

registers:
  indirect: false
integer-widths: [32]
vector-lengths: [2, 3, 4]
max-work-group-size: 128

memory:
  local-bytes: 16384
  private-bytes: 262144
  argument-bytes: 16384
  access-bytes: 16

extensions:
  - cl_khr_byte_addressable_store
  - cl_khr_global_int32_base_atomics
  - cl_khr_global_int32_extended_atomics
  - cl_khr_local_int32_base_atomics
  - cl_khr_local_int32_extended_atomics
  - cl_khr_3d_image_writes
  - cl_khr_integer_dot_product
features:
  - __opencl_c_integer_dot_product_input_4x8bit
  - __opencl_c_integer_dot_product_input_4x8bit_packed
  - __opencl_c_int64
  - __opencl_c_images
  - __opencl_c_3d_image_writes
  - __opencl_c_generic_address_space
  - __opencl_c_program_scope_global_variables
  - __opencl_c_atomic_order_acq_rel
  - __opencl_c_atomic_order_seq_cst
  - __opencl_c_atomic_scope_device
  - __opencl_c_work_group_collective_functions

spirv:
  version: "1.3"

vulkan:
  storage-widths: [32]
  push-constant-bytes: 128
  printf-buffer-bytes: 1048576
  rounding-modes: false

maths:
  rsqrt-ulps: 2

unroll:
  size: 300
  array-size: 2000
  max-count: 4096

pipeline:
  optimizer-last: [vectorize-slp, sink-code, sink-into-loops]

passes:
  vectorize-slp:
    depth: 6
    max-distance: 32
    # A buffer can only be seen as vectors at their own alignment.
    min-align: 16
    message-cost: 8
    lane-move-cost: 0
    alu-bytes: 1
    threshold: 0
  sink-code:
    max-growth: 4
    max-scan: 256
  # The device is unknown, so only a loop that is far over 128 values is changed.
  sink-into-loops:
    reserved: 0
    start: 30
    cover-percent: 20
    margin: 10
    give-up: 15
    min-instructions: 100
    min-lane-bytes: 4
    min-uniform-values: 6
    max-work: 16
    read-distance: 20
    max-scan: 256
