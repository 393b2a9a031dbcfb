// OpenCL's C API with owning handles and llvm::Error.

#ifndef KERNELCC_RUNNER_OPENCL_API_H
#define KERNELCC_RUNNER_OPENCL_API_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <CL/cl.h>
#include <memory>
#include <vector>

namespace kernelcc::runner::opencl {

struct Release {
  void operator()(cl_context Context) const { clReleaseContext(Context); }
  void operator()(cl_command_queue Queue) const {
    clReleaseCommandQueue(Queue);
  }
  void operator()(cl_program Program) const { clReleaseProgram(Program); }
  void operator()(cl_kernel Kernel) const { clReleaseKernel(Kernel); }
  void operator()(cl_mem Memory) const { clReleaseMemObject(Memory); }
  void operator()(cl_sampler Sampler) const { clReleaseSampler(Sampler); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

/// Unless Status is CL_SUCCESS, an error that reads "can't <Action>: <why>".
llvm::Error check(cl_int Status, const llvm::Twine &Action);

/// Calls a clCreate* function, whose last parameter receives the status.
template <typename Pointer, typename Function, typename... Ts>
llvm::Error create(Pointer &Result, const llvm::Twine &Action, Function Create,
                   Ts... Arguments) {
  cl_int Status = CL_SUCCESS;
  Result.reset(Create(Arguments..., &Status));
  return check(Status, Action);
}

/// The answer of a clGet*Info function, or zeros if it has none.
template <typename T, typename Function, typename... Ts>
T info(Function Get, Ts... Arguments) {
  T Value{};
  Get(Arguments..., sizeof(T), &Value, nullptr);
  return Value;
}

template <typename Function, typename... Ts>
std::string textInfo(Function Get, Ts... Arguments) {
  size_t Size = 0;
  Get(Arguments..., 0, nullptr, &Size);
  std::string Text(Size, '\0');
  Get(Arguments..., Size, Text.data(), nullptr);
  return llvm::StringRef(Text.c_str()).trim().str();
}

/// The answer of a function that fills an array of handles.
template <typename Handle, typename Function, typename... Ts>
std::vector<Handle> handles(Function Get, Ts... Arguments) {
  cl_uint Count = 0;
  if (Get(Arguments..., 0, nullptr, &Count) != CL_SUCCESS)
    return {};
  std::vector<Handle> Handles(Count);
  Get(Arguments..., Count, Handles.data(), nullptr);
  return Handles;
}

} // namespace kernelcc::runner::opencl

#endif
