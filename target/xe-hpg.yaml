extends: gen12
description: Intel Xe-HPG (Arc A-series, Flex)

registers:
  modes: [128, 256]
max-work-group-size: 1024
extensions: [+cl_intel_subgroup_matrix_multiply_accumulate]

visa:
  platform: DG2
  product-id: 1270
  finalizer-options:
    - hasRNEandDenorm
    - boundsChecking
    - presched-rp 100
    - nodpsendreorder
    - enablePreemption
    - useInlineData
    - presched-ctrl 22
    - enableHalfLSC
    - waLscUgmFence
    - insertRSDummyMov
  large-mode-options: [HWThreadNumberPerEU 4]
  instructions: [add3, bfn, integer-mad, rol]
  dpas-lanes: 8
  fused-threads: false
  messages: lsc
  scratch-bytes: 262144
  loads-payload: true
  inline-data-bytes: 32
