extends: gen9
description: Intel Gen12 / Xe-LP (Tiger Lake to Raptor Lake, DG1)

max-work-group-size: 512
extensions: [-cl_khr_fp64]
features: [-__opencl_c_fp64]

visa:
  platform: TGLLP
  product-id: 29
  finalizer-options:
    - -dontUseMultiThreadedLatencies
    - +noScalarJmp
    - +waClearHDCWrite
    - +noMaskWA
    - +insertRSDummyMov
  int64: none
  instructions: [div, integer-mad, rol, sample_lz]
  fused-threads: true
