extends: gen12
description: Intel Xe-HPG (Arc A-series, Flex)

registers:
  modes: [128, 256]
max-work-group-size: 1024
extensions: [+cl_intel_subgroup_matrix_multiply_accumulate]
