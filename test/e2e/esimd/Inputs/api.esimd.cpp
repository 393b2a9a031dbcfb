// Each kernel appends results to `out`. `one` is 1, which keeps the optimiser
// from working them out.
#include <sycl/sycl.hpp>

#include <sycl/ext/intel/esimd.hpp>

using namespace sycl::ext::intel::esimd;
namespace experimental = sycl::ext::intel::experimental::esimd;
using sycl::half;
using sycl::ext::oneapi::bfloat16;

#define KERNEL(name)                                                           \
  extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(                                \
      (sycl::ext::oneapi::experimental::nd_range_kernel<1>)) void              \
  name(int *out, int one) SYCL_ESIMD_KERNEL

template <class Vector> void put(int *&out, const Vector &v) {
  simd<int, Vector::length>(v).copy_to(out);
  out += Vector::length;
}

template <class A, class B, class Expected>
constexpr bool promotes =
    std::is_same_v<decltype(simd<A, 4>() * B()), simd<Expected, 4>> &&
    std::is_same_v<decltype(simd<B, 4>() + simd<A, 4>()), simd<Expected, 4>>;
static_assert(promotes<uint8_t, uint8_t, int>);
static_assert(promotes<float, double, double>);
static_assert(promotes<int, size_t, size_t>);
static_assert(promotes<half, int, half>);
static_assert(promotes<half, float, float>);
static_assert(promotes<bfloat16, bfloat16, bfloat16>);
static_assert(promotes<bfloat16, half, float>);
static_assert(
    std::is_same_v<decltype(simd<int, 8>().select<4, 2>()), simd<int, 4>>);
static_assert(std::is_same_v<decltype(simd<int, 8>()[0]), int>);

// OPERATORS: out:
KERNEL(operators) {
  simd<uint8_t, 3> bytes(199 + one, 20);
  put(out, bytes + bytes);
  // OPERATORS-SAME: {{^}} 400 440 480
  bytes += 50;
  put(out, bytes);
  // OPERATORS-SAME: {{^}} 250 14 34
  simd<int, 3> v({-7 * one, 0, 9});
  put(out, v / 2 * 10 + v % 2);
  // OPERATORS-SAME: {{^}} -31 0 41
  put(out, v < 1u);
  // OPERATORS-SAME: {{^}} 0 1 0
  put(out, v++);
  // OPERATORS-SAME: {{^}} -7 0 9
  v *= 1.5f;
  put(out, -v);
  // OPERATORS-SAME: {{^}} 9 -1 -15
  put(out, v * int(v[one + 1]));
  // OPERATORS-SAME: {{^}} -135 15 225

  simd_mask<3> mask = simd<uint16_t, 3>(0, 2 * one);
  put(out, mask && v > 1);
  // OPERATORS-SAME: {{^}} 0 0 1
  put(out, merge(v, -v, mask));
  // OPERATORS-SAME: {{^}} 9 1 15
  put(out, merge(!mask, mask, mask));
  // OPERATORS-SAME: {{^}} 0 0 0
  *out++ = mask.any() * 10 + mask.all();
  // OPERATORS-SAME: {{^}} 10
  mask[0] = v[0] < 0;
  *out++ = mask.all() * 10 + pack_mask(mask);
  // OPERATORS-SAME: {{^}} 17{{$}}
}

// VIEWS: out:
KERNEL(views) {
  simd<int, 24> v(one - 1, 1);
  put(out, v.select<2, 3>(one).replicate<2>());
  // VIEWS-SAME: {{^}} 1 4 1 4
  put(out, v.replicate_vs_w_hs<2, 5, 2, 2>(one));
  // VIEWS-SAME: {{^}} 1 3 6 8
  put(out, v.replicate_vs_w_hs<2, 1, 2, 0>(4));
  // VIEWS-SAME: {{^}} 4 4 5 5

  auto matrix = v.bit_cast_view<int, 4, 6>();
  auto inner = matrix.select<2, 2, 3, 2>(one, 1);
  put(out, inner);
  // VIEWS-SAME: {{^}} 7 9 11 19 21 23
  put(out, inner.column(one));
  // VIEWS-SAME: {{^}} 9 21
  put(out, matrix.replicate_w<1, 2>(2, one));
  // VIEWS-SAME: {{^}} 13 14
  inner.row(1).select<2, 1>(one) -= 100;
  inner.row(0)[2] = 0;
  put(out, matrix.column(5));
  // VIEWS-SAME: {{^}} 5 0 17 -77

  // A strided view of another size of element.
  v.select<2, 2>(0).bit_cast_view<uint8_t>().select<2, 4>(1) = one;
  put(out, v.select<3, 1>(0));
  // VIEWS-SAME: {{^}} 256 1 258

  simd<uint16_t, 2> where(14 * one, -2);
  v.iupdate(where, simd<int, 2>(70, 1), simd_mask<2>({0, 1}));
  put(out, v.iselect(where));
  // VIEWS-SAME: {{^}} 14 71

  simd<short, 1024> longest(0, one);
  longest.select<3, 500>(one) *= 2;
  put(out, longest.select<2, 1>(1000));
  // VIEWS-SAME: {{^}} 1000 2002{{$}}
}

// CONVERSIONS: out:
KERNEL(conversions) {
  const float nan = sycl::bit_cast<float>(0x7f800000 + one);
  simd<float, 4> x({-3e9f * one, 200.9f, 3e9f, nan});
  put(out, saturate<int>(x));
  // CONVERSIONS-SAME: {{^}} -2147483648 200 2147483647 0
  put(out, saturate<int8_t>(x));
  // CONVERSIONS-SAME: {{^}} -128 127 127 0
  put(out, saturate<float>(x / 400) * 10);
  // CONVERSIONS-SAME: {{^}} 0 5 10 0
  simd<int, 3> n(-200 * one, 250);
  put(out, saturate<uint8_t>(n));
  // CONVERSIONS-SAME: {{^}} 0 50 255
  put(out, saturate<short>(convert<unsigned>(n)));
  // CONVERSIONS-SAME: {{^}} 32767 50 300

  // Ties go to even.
  simd<bfloat16, 3> coarse = simd<int, 3>(256 + one, 2);
  put(out, coarse);
  // CONVERSIONS-SAME: {{^}} 256 260 260
  put(out, abs(-coarse) + 3);
  // CONVERSIONS-SAME: {{^}} 260 264 264
  put(out, convert<bfloat16>(x) != convert<bfloat16>(x));
  // CONVERSIONS-SAME: {{^}} 0 0 0 1
  simd<half, 2> fine(2047 + one, 2);
  put(out, fine + 1);
  // CONVERSIONS-SAME: {{^}} 2048 2052
  put(out, fine + 1.f);
  // CONVERSIONS-SAME: {{^}} 2049 2051
  *out = float(fine[1]) - half(fine[0]);
  // CONVERSIONS-SAME: {{^}} 2{{$}}
}

// MATHS: out:
KERNEL(maths) {
  simd<uint8_t, 7> bytes(100 * one, 10);
  *out++ = reduce<int>(bytes, std::plus<>());
  // MATHS-SAME: {{^}} 910
  *out++ = reduce<int>(simd<int, 5>(one, 1), std::multiplies<>());
  // MATHS-SAME: {{^}} 120
  *out++ = detail::sum<float, half, 12>(simd<half, 12>(one, 1));
  // MATHS-SAME: {{^}} 78
  *out++ = hmax<int>(bytes) * 1000 + hmin<int>(bytes);
  // MATHS-SAME: {{^}} 160100

  simd<float, 2> x(0.5f * one, 2);
  put(out, rnde<int>(log(x) * 100));
  // MATHS-SAME: {{^}} -69 92
  put(out, rnde<int>(sin(x) * 100));
  // MATHS-SAME: {{^}} 48 60
  put(out, rnde<int>(cos(x) * 100));
  // MATHS-SAME: {{^}} 88 -80
  const auto cube = pow<float, 2, float>(max<float, 2, float>(x, x), 3 + x * 0);
  put(out, rnde<int>((pow(x, 3) + cube) * 4));
  // MATHS-SAME: {{^}} 1 125
  put(out, rndu<int>(-x) * 10 + rndz<int>(x));
  // MATHS-SAME: {{^}} 0 -18
  put(out, exp(convert<half>(x)) * 10);
  // MATHS-SAME: {{^}} 16 121
  put(out, clamp(x, 1.f, 2.f));
  // MATHS-SAME: {{^}} 1 2
  put(out, max(x, 0.f, saturation_on) * 2);
  // MATHS-SAME: {{^}} 1 2
  put(out, rnde<int>(sycl::exp(x) * 100));
  // MATHS-SAME: {{^}} 165 1218
  put(out, rnde<int>(experimental::tanh<2>(0.6f - x) * 10000));
  // MATHS-SAME: {{^}} 997 -9562
  put(out, experimental::fma(x, x, experimental::frc(-x)) * 4);
  // MATHS-SAME: {{^}} 3 27
  *out++ = rnde<int>(rsqrt(0.25f * one));
  // MATHS-SAME: {{^}} 2
  *out = abs<int>(int8_t(-128 * one));
  // MATHS-SAME: {{^}} 128{{$}}
}

// BITS: out:
KERNEL(bits) {
  simd<int, 3> x({0, 40 * one, -256});
  put(out, cbit(x));
  // BITS-SAME: {{^}} 0 2 24
  put(out, fbl(x));
  // BITS-SAME: {{^}} -1 3 8
  put(out, fbh(x));
  // BITS-SAME: {{^}} -1 26 24
  put(out, shl<int8_t>(x, 2, saturation_on));
  // BITS-SAME: {{^}} 0 127 -128
  put(out, lsr<int>(x, 28));
  // BITS-SAME: {{^}} 0 0 15
  put(out, asr<int>(x, 3));
  // BITS-SAME: {{^}} 0 5 -32
  put(out, ror<int>(x, 8));
  // BITS-SAME: {{^}} 0 671088640 16777215
  put(out, dp4a<int>(x, x, x));
  // BITS-SAME: {{^}} 0 1640 -253
  put(out, experimental::clz(convert<short>(x)) * 100 +
               experimental::ctz(convert<short>(x)));
  // BITS-SAME: {{^}} 1616 1003 8
  put(out, bfn < (bfn_t::x & ~bfn_t::y) |
               bfn_t::z > (x, simd<int, 3>(8), simd<int, 3>(1)));
  // BITS-SAME: {{^}} 1 33 -255
  simd<unsigned, 3> carry;
  put(out, addc(carry, convert<unsigned>(x), 300u));
  put(out, carry);
  // BITS-SAME: {{^}} 300 340 44 0 0 1
  simd<int, 3> low;
  put(out, experimental::imul(low, x, 1 << 28));
  put(out, low);
  // BITS-SAME: {{^}} 0 2 -16 0 -2147483648 0
  *out = ballot(convert<unsigned>(x)) + 10 * cbit(7 * one);
  // BITS-SAME: {{^}} 36{{$}}
}
