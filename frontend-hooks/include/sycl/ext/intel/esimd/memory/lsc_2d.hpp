// The older, experimental names of the 2D block functions.
#pragma once

#include <sycl/ext/intel/esimd/memory/block_2d.hpp>
#include <sycl/ext/intel/esimd/memory/lsc.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::experimental::esimd {

template <class T, int Width, int Height, int Blocks>
class config_2d_mem_access {
public:
  config_2d_mem_access() = default;
  config_2d_mem_access(const T *Pointer, unsigned SurfaceWidth,
                       unsigned SurfaceHeight, unsigned SurfacePitch, int X,
                       int Y)
      : Pointer(const_cast<T *>(Pointer)), SurfaceWidth(SurfaceWidth),
        SurfaceHeight(SurfaceHeight), SurfacePitch(SurfacePitch), X(X), Y(Y) {}

  T *get_data_pointer() const { return Pointer; }
  unsigned get_surface_width() const { return SurfaceWidth; }
  unsigned get_surface_height() const { return SurfaceHeight; }
  unsigned get_surface_pitch() const { return SurfacePitch; }
  int get_x() const { return X; }
  int get_y() const { return Y; }
  constexpr int get_width() const { return Width; }
  constexpr int get_height() const { return Height; }
  constexpr int get_number_of_blocks() const { return Blocks; }

  auto &set_data_pointer(T *Value) { return set(Pointer, Value); }
  auto &set_surface_width(unsigned Value) { return set(SurfaceWidth, Value); }
  auto &set_surface_height(unsigned Value) { return set(SurfaceHeight, Value); }
  auto &set_surface_pitch(unsigned Value) { return set(SurfacePitch, Value); }
  auto &set_x(int Value) { return set(X, Value); }
  auto &set_y(int Value) { return set(Y, Value); }

private:
  template <class U> config_2d_mem_access &set(U &Field, U Value) {
    Field = Value;
    return *this;
  }

  T *Pointer = nullptr;
  unsigned SurfaceWidth = 0, SurfaceHeight = 0, SurfacePitch = 0;
  int X = 0, Y = 0;
};

template <class T, int Width, int Height = 1, int Blocks = 1,
          bool Transposed = false, bool Transformed = false, __KCC_LSC_HINTS,
          int N = detail::get_lsc_block_2d_data_size<T, Blocks, Height, Width,
                                                     Transposed, Transformed>()>
auto lsc_load_2d(const T *Surface, unsigned SurfaceWidth,
                 unsigned SurfaceHeight, unsigned SurfacePitch, int X, int Y) {
  return intel::esimd::load_2d<T, Width, Height, Blocks, Transposed,
                               Transformed, N>(
      Surface, SurfaceWidth, SurfaceHeight, SurfacePitch, X, Y);
}
template <class T, int Width, int Height = 1, int Blocks = 1,
          bool Transposed = false, bool Transformed = false, __KCC_LSC_HINTS,
          int N = detail::get_lsc_block_2d_data_size<T, Blocks, Height, Width,
                                                     Transposed, Transformed>()>
auto lsc_load_2d(const config_2d_mem_access<T, Width, Height, Blocks> &At) {
  return intel::esimd::load_2d<T, Width, Height, Blocks, Transposed,
                               Transformed, N>(
      At.get_data_pointer(), At.get_surface_width(), At.get_surface_height(),
      At.get_surface_pitch(), At.get_x(), At.get_y());
}

template <class T, int Width, int Height = 1, __KCC_LSC_HINTS,
          int N = Width * Height, class V>
void lsc_store_2d(T *Surface, unsigned SurfaceWidth, unsigned SurfaceHeight,
                  unsigned SurfacePitch, int X, int Y, const V &Values) {
  intel::esimd::store_2d<T, Width, Height, N>(
      Surface, SurfaceWidth, SurfaceHeight, SurfacePitch, X, Y, Values);
}
template <class T, int Width, int Height = 1, int Blocks = 1, __KCC_LSC_HINTS,
          int N = Width * Height * Blocks, class V>
void lsc_store_2d(const config_2d_mem_access<T, Width, Height, Blocks> &At,
                  const V &Values) {
  static_assert(Blocks == 1, "a store writes one block");
  intel::esimd::store_2d<T, Width, Height, N>(
      At.get_data_pointer(), At.get_surface_width(), At.get_surface_height(),
      At.get_surface_pitch(), At.get_x(), At.get_y(), Values);
}

// A prefetch is a hint, which is dropped.
template <class T, int Width, int Height = 1, int Blocks = 1, __KCC_LSC_HINTS,
          int N = 0>
void lsc_prefetch_2d(const T *, unsigned, unsigned, unsigned, int, int) {}
template <class T, int Width, int Height = 1, int Blocks = 1,
          bool Transposed = false, bool Transformed = false, __KCC_LSC_HINTS,
          int N = 0>
void lsc_prefetch_2d(const config_2d_mem_access<T, Width, Height, Blocks> &) {}

} // namespace ext::intel::experimental::esimd
} // namespace _V1
} // namespace sycl
