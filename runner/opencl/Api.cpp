#include "runner/opencl/Api.h"
#include "runner/Executor.h"

using namespace llvm;

namespace kernelcc::runner::opencl {

static StringRef explain(cl_int Status) {
  switch (Status) {
  case CL_MEM_OBJECT_ALLOCATION_FAILURE:
  case CL_OUT_OF_HOST_MEMORY:
    return "out of memory";
  case CL_OUT_OF_RESOURCES:
    return "the device ran out of resources";
  case CL_IMAGE_FORMAT_NOT_SUPPORTED:
  case CL_INVALID_IMAGE_FORMAT_DESCRIPTOR:
    return "the device lacks this image format";
  case CL_INVALID_IMAGE_DESCRIPTOR:
  case CL_INVALID_IMAGE_SIZE:
  case CL_INVALID_BUFFER_SIZE:
    return "too large for the device";
  case CL_INVALID_BUILD_OPTIONS:
    return "invalid build options";
  case CL_INVALID_ARG_SIZE:
    return "its size differs from the parameter's";
  case CL_INVALID_ARG_VALUE:
  case CL_INVALID_MEM_OBJECT:
  case CL_INVALID_SAMPLER:
    return "it doesn't match the parameter";
  case CL_INVALID_WORK_GROUP_SIZE:
  case CL_INVALID_WORK_ITEM_SIZE:
    return "the device refuses the local size; before OpenCL C 2.0 it must "
           "divide the global size";
  default:
    return "the driver refuses";
  }
}

Error check(cl_int Status, const Twine &Action) {
  if (Status == CL_SUCCESS)
    return Error::success();
  return failure("can't {0}: {1} (OpenCL error {2})", Action, explain(Status),
                 Status);
}

} // namespace kernelcc::runner::opencl
