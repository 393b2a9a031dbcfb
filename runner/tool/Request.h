// A launch as the user wrote it, before it meets a kernel.

#ifndef KERNELCC_RUNNER_TOOL_REQUEST_H
#define KERNELCC_RUNNER_TOOL_REQUEST_H

#include "runner/Executor.h"
#include "runner/Numbers.h"

namespace kernelcc::runner {

struct ArgumentRequest {
  /// Its Data is empty for a buffer or image that starts as zeros or is read
  /// from a file.
  Argument Initial;
  /// Starts a message about this argument, such as "launch.json:4:3".
  std::string Where;
  uint64_t BufferBytes = 0;
  std::string InputFile, OutputFile;
  /// The type of a value, or of the elements of a buffer or image, if given.
  std::optional<NumberType> Type;
  /// If not, the parameter decides between shapes with as many coordinates.
  bool HasImageShape = false;

  /// The size of a buffer or image; saturates.
  uint64_t memoryBytes() const;
};

struct Request {
  std::string Where;
  std::string Kernel;
  /// Local and Offset may be empty.
  std::vector<uint64_t> Global, Local, Offset;
  std::vector<ArgumentRequest> Arguments;
};

/// Refuses to hold more bytes of arguments than this machine can.
llvm::Error checkMemory(uint64_t Bytes);

/// Sets the extent from 1 to 3 sizes. Unless the request has a shape, it also
/// gets the plain one with that many coordinates.
llvm::Error setExtent(ArgumentRequest &A, llvm::ArrayRef<uint64_t> Extent);

/// Refuses what no kernel or device could run.
llvm::Error checkRequest(const Request &R);

/// Gives buffers and images their first contents.
llvm::Error fillArguments(const Request &R, Launch &L);
llvm::Error writeOutputs(const Request &R, const Launch &L);

} // namespace kernelcc::runner

#endif
