// Rectangles of a surface. The API gives the surface's width and pitch in bytes
// and its height in rows, each less one; X and Y count elements.
#pragma once

#include <sycl/ext/intel/esimd/memory/arguments.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

namespace detail {

constexpr int power_of_two_above(int N) {
  int Power = 1;
  while (Power < N)
    Power *= 2;
  return Power;
}

constexpr int multiple_above(int N, int Step) {
  return (N + Step - 1) / Step * Step;
}

template <class T, int Blocks, int Height, int Width, bool Transposed,
          bool Transformed>
constexpr int get_lsc_block_2d_data_size() {
  if constexpr (Transformed && sizeof(T) < 4)
    return multiple_above(Height, 4 / sizeof(T)) * power_of_two_above(Width) *
           Blocks;
  return Width * Height * Blocks;
}

// How a block lies in registers, where the hardware pads its rows to a power of
// two and the whole to 64 bytes.
template <class T, int Width, int Height, bool Transposed, bool Transformed>
struct block_shape {
  static_assert(!(Transposed && Transformed),
                "a block is transposed or transformed, not both");
  static_assert(!Transformed || sizeof(T) < 4,
                "only elements of 8 or 16 bits can be transformed");
  static constexpr int packed =
      Transformed && sizeof(T) < 4 ? 4 / sizeof(T) : 1;
  static constexpr int height = multiple_above(Height, packed);
  static constexpr int size = Width * height;
  static constexpr int row = Transposed ? Height : Width * packed;
  static constexpr int padded_row = power_of_two_above(row);
  static constexpr int padded_size =
      multiple_above(size / row * padded_row, 64 / sizeof(T));
  static constexpr int layout = Transposed ? 1 : Transformed ? 2 : 0;
};

} // namespace detail

template <class T, int Width, int Height = 1, int Blocks = 1,
          bool Transposed = false, bool Transformed = false,
          int N = detail::get_lsc_block_2d_data_size<T, Blocks, Height, Width,
                                                     Transposed, Transformed>(),
          class Properties = properties<>>
simd<T, N> load_2d(const T *Surface, unsigned SurfaceWidth,
                   unsigned SurfaceHeight, unsigned SurfacePitch, int X, int Y,
                   Properties = {}) {
  using shape = detail::block_shape<T, Width, Height, Transposed, Transformed>;
  using raw = detail::raw_t<T>;
  static_assert(N == Blocks * shape::size || N == Blocks * shape::padded_size,
                "the length does not match the blocks");
  static_assert(shape::height == Height,
                "the rows of a transformed block must fill whole words");
  const auto Dense = __kcc_load_2d<detail::vector_t<raw, Blocks * shape::size>>(
      static_cast<const void *>(Surface), SurfaceWidth + 1, SurfaceHeight + 1,
      SurfacePitch + 1, X, Y, Width, Height, Blocks, shape::layout);
  if constexpr (N == Blocks * shape::size) {
    return simd<T, N>(Dense);
  } else {
    detail::vector_t<raw, N> Padded = 0;
#pragma unroll
    for (int I = 0; I < Blocks; ++I) {
      auto Block = __kcc_read_region<detail::vector_t<raw, shape::size>>(
          Dense, I * shape::size, 0, shape::size, 1);
      Padded = __kcc_write_region(Padded, Block, I * shape::padded_size,
                                  shape::padded_row, shape::row, 1);
    }
    return simd<T, N>(Padded);
  }
}

template <class T, int Width, int Height = 1, int N = Width * Height,
          class V = simd<T, N>, class Properties = properties<>>
void store_2d(T *Surface, unsigned SurfaceWidth, unsigned SurfaceHeight,
              unsigned SurfacePitch, int X, int Y, const V &Values,
              Properties = {}) {
  static_assert(N == Width * Height, "the length does not match the block");
  const simd<T, N> Block = Values;
  __kcc_store_2d(detail::memory_at(Surface), SurfaceWidth + 1,
                 SurfaceHeight + 1, SurfacePitch + 1, X, Y, Width, Height,
                 Block.data());
}

// A prefetch is a hint, which is dropped.
template <class T, int Width, int Height = 1, int Blocks = 1, int N = 0,
          class Properties = properties<>>
void prefetch_2d(const T *, unsigned, unsigned, unsigned, int, int,
                 Properties = {}) {}

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
