find_package(OpenCL REQUIRED)
kernelcc_library(kernelcc-runner-opencl NO_PRECOMPILED_HEADER
  LINK kernelcc-runner OpenCL::OpenCL)
