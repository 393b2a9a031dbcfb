// One run of a kernel, with its arguments in host memory.

#ifndef KERNELCC_RUNNER_LAUNCH_H
#define KERNELCC_RUNNER_LAUNCH_H

#include "runner/Image.h"
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kernelcc::runner {

using Bytes = std::vector<uint8_t>;

/// A figure for each dimension of an NDRange.
using Range = std::array<uint64_t, 3>;

enum class ArgumentKind { Value, Buffer, Local, Image, Sampler };

struct Argument {
  ArgumentKind Kind = ArgumentKind::Value;
  /// A value's bytes, a buffer's contents, or an image's pixels with no gaps
  /// between rows. A run leaves its results here.
  Bytes Data;
  /// For a buffer: the earlier argument whose memory it shares. That one holds
  /// the data, and has no SameAs itself.
  std::optional<unsigned> SameAs;
  uint64_t LocalBytes = 0;
  ImageDescription Image;
  SamplerDescription Sampler;

  bool isNullBuffer() const {
    return Kind == ArgumentKind::Buffer && Data.empty() && !SameAs;
  }
};

struct Launch {
  std::string Kernel;
  unsigned Dimensions = 1;
  /// Unused dimensions have size 1 and offset 0. No size is 0.
  Range Global = {1, 1, 1};
  Range Offset = {0, 0, 0};
  /// Need not divide Global. If absent, the executor chooses.
  std::optional<Range> Local;
  std::vector<Argument> Arguments;
};

/// The work-group size that the launch asks for, or else a large one that
/// divides its range and holds at most MaxItems work-items.
Range localSize(const Launch &L, uint64_t MaxItems);

/// The number of items in a range; saturates.
uint64_t volume(const Range &R);

/// Such as "64x48".
std::string formatRange(const Range &R, unsigned Dimensions);

} // namespace kernelcc::runner

#endif
