description: Intel Gen9 (Skylake to Comet Lake)
environment: opencl
outputs: [spirv, visa, asm, zebin]
pointer-bits: 64

registers:
  modes: [128]
  bytes: 32
  flags: 2
  indirect: true
simd-widths: [8, 16, 32]
integer-widths: [8, 16, 32, 64]
vector-lengths: [2, 3, 4, 8, 16]
max-work-group-size: 256

memory:
  local-bytes: 65536
  private-bytes: 262144
  argument-bytes: 2048
  access-bytes: 16

extensions:
  - cl_khr_byte_addressable_store
  - cl_khr_global_int32_base_atomics
  - cl_khr_global_int32_extended_atomics
  - cl_khr_local_int32_base_atomics
  - cl_khr_local_int32_extended_atomics
  - cl_khr_int64_base_atomics
  - cl_khr_int64_extended_atomics
  - cl_khr_fp16
  - cl_khr_fp64
  - cl_khr_3d_image_writes
  - cl_khr_subgroups
  - cl_khr_integer_dot_product
  - cl_intel_required_subgroup_size
  - cl_intel_subgroups
  - cl_intel_subgroups_short
  - cl_intel_subgroups_char
features:
  - __opencl_c_int64
  - __opencl_c_fp64
  - __opencl_c_images
  - __opencl_c_3d_image_writes
  - __opencl_c_read_write_images
  - __opencl_c_generic_address_space
  - __opencl_c_program_scope_global_variables
  - __opencl_c_atomic_order_acq_rel
  - __opencl_c_atomic_order_seq_cst
  - __opencl_c_atomic_scope_device
  - __opencl_c_atomic_scope_all_devices
  - __opencl_c_subgroups
  - __opencl_c_integer_dot_product_input_4x8bit
  - __opencl_c_integer_dot_product_input_4x8bit_packed
  - __opencl_c_work_group_collective_functions

maths:
  fused-multiply-add: true
  half-conversions: true
  sqrt-ulps: 1
  rsqrt-ulps: 2
  exp2-ulps: 3

visa:
  platform: SKL
  product-id: 18
  finalizer-options:
    - hasRNEandDenorm
    - boundsChecking
    - presched-rp 100
    - nodpsendreorder
    - enableStructurizer
    - enablePreemption
    - noLoadPayload
    - presched-ctrl 54
    - dontUseMultiThreadedLatencies
  reserved-registers: 4
  int64: full
  instructions: [div, divm, sample_lz]
  messages: legacy
  message-lanes: 16
  binding-table: true
  scratch-bytes: 2097152

spirv:
  # From 1.4 on, the translator uses instructions that older drivers refuse.
  version: "1.2"
  extensions:
    - SPV_INTEL_subgroups
    - SPV_KHR_integer_dot_product
    - SPV_KHR_no_integer_wrap_decoration

unroll:
  size: 300
  array-size: 2000
  max-count: 4096

pipeline:
  # After the last unrolling, which dissolves many arrays for nothing.
  vectorizer-start: [promote-arrays]
  optimizer-last: [vectorize-slp, sink-code, sink-into-loops]

passes:
  promote-arrays:
    array-registers: 96
    total-registers: 256
    simd-width: 16
    max-vectors: 4
    spare-registers: 12
  vectorize-slp:
    depth: 6
    max-distance: 32
    min-align: 4
    message-cost: 8
    # Each lane of a vector has registers and instructions of its own.
    lane-move-cost: 0
    alu-bytes: 1
    threshold: 0
  hoist-invariants:
    spare-registers: 24
  sink-code:
    max-growth: 4
    max-scan: 256
  sink-into-loops:
    reserved: 12
    start: 0
    cover-percent: 20
    margin: 10
    give-up: 15
    min-instructions: 100
    min-lane-bytes: 4
    min-uniform-values: 6
    max-work: 16
    read-distance: 20
    dpas-run: 8
    max-scan: 256
