// Converts between an image's format and the four channels that kernels see.

#ifndef KERNELCC_RUNNER_SIMULATOR_PIXELS_H
#define KERNELCC_RUNNER_SIMULATOR_PIXELS_H

#include "runner/Image.h"

namespace kernelcc::runner::sim {

/// Red, green, blue and alpha. A double holds any integer or float channel.
using Color = std::array<double, 4>;

/// Whether kernels see the channels as integers, rather than floats.
bool hasIntegerChannels(const ImageDescription &Image);
bool hasSignedChannels(const ImageDescription &Image);

Color decodePixel(const ImageDescription &Image, const uint8_t *Pixel);
/// Rounds to nearest, and clamps to what the format holds.
void encodePixel(const ImageDescription &Image, const Color &Value,
                 uint8_t *Pixel);
/// What lies outside the image.
Color borderColor(const ImageDescription &Image);

} // namespace kernelcc::runner::sim

#endif
