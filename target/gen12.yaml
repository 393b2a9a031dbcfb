extends: gen9
description: Intel Gen12 / Xe-LP (Tiger Lake to Raptor Lake, DG1)

max-work-group-size: 512
extensions: [-cl_khr_fp64]
features: [-__opencl_c_fp64]
