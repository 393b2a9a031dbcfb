// Atomic updates at a vector of byte offsets. Each returns the old values.
#pragma once

#include <sycl/ext/intel/esimd/memory/arguments.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

enum class atomic_op : unsigned char {
  add,
  sub,
  inc,
  dec,
  umin,
  umax,
  xchg,
  cmpxchg,
  bit_and,
  bit_or,
  bit_xor,
  smin,
  smax,
  fmax = 0x10,
  fmin,
  fcmpxchg,
  fcmpwr = fcmpxchg,
  fadd,
  fsub,
  load,
  store
};

namespace native::lsc {
using esimd::atomic_op;
} // namespace native::lsc

namespace detail {

struct atomic_form {
  __kcc_atomic_op Operation;
  int Operands;
  enum { integers, floats, bits } Elements;
};

constexpr atomic_form form_of(atomic_op Op) {
  switch (Op) {
  case atomic_op::add:
    return {__kcc_add, 1, atomic_form::integers};
  case atomic_op::sub:
    return {__kcc_sub, 1, atomic_form::integers};
  case atomic_op::inc:
    return {__kcc_add, 0, atomic_form::integers};
  case atomic_op::dec:
    return {__kcc_sub, 0, atomic_form::integers};
  case atomic_op::umin:
    return {__kcc_umin, 1, atomic_form::integers};
  case atomic_op::umax:
    return {__kcc_umax, 1, atomic_form::integers};
  case atomic_op::smin:
    return {__kcc_smin, 1, atomic_form::integers};
  case atomic_op::smax:
    return {__kcc_smax, 1, atomic_form::integers};
  case atomic_op::bit_and:
    return {__kcc_and, 1, atomic_form::integers};
  case atomic_op::bit_or:
    return {__kcc_or, 1, atomic_form::integers};
  case atomic_op::bit_xor:
    return {__kcc_xor, 1, atomic_form::integers};
  case atomic_op::fmin:
    return {__kcc_fmin, 1, atomic_form::floats};
  case atomic_op::fmax:
    return {__kcc_fmax, 1, atomic_form::floats};
  case atomic_op::fadd:
  case atomic_op::fsub:
    return {__kcc_fadd, 1, atomic_form::floats};
  case atomic_op::load:
    return {__kcc_or, 0, atomic_form::bits};
  case atomic_op::xchg:
  case atomic_op::store:
    return {__kcc_exchange, 1, atomic_form::bits};
  case atomic_op::cmpxchg:
  case atomic_op::fcmpxchg:
    return {__kcc_compare_exchange, 2, atomic_form::bits};
  }
}

template <class T>
using atomic_word_t = std::conditional_t<
    sizeof(T) == 2, unsigned short,
    std::conditional_t<sizeof(T) == 4, unsigned, unsigned long>>;

template <atomic_op Op, class T, int N, class Base, class Offsets,
          class... Rest>
simd<T, N> update_atomically(Base Memory, const Offsets &Bytes,
                             const Rest &...Arguments) {
  constexpr atomic_form Form = form_of(Op);
  constexpr bool Floats = Form.Elements == atomic_form::floats;
  static_assert(sizeof(T) >= 2, "atomic elements have 16, 32 or 64 bits");
  static_assert(Form.Elements != atomic_form::integers || std::is_integral_v<T>,
                "this atomic operation takes integers");
  static_assert(!Floats || !std::is_integral_v<raw_t<T>>,
                "this atomic operation takes half, float or double");
  static_assert(operand_count<Rest...> >= Form.Operands,
                "too few operands for this atomic operation");
  check_operands<Form.Operands + 1, Rest...>();

  using lanes =
      vector_t<std::conditional_t<Floats, raw_t<T>, atomic_word_t<T>>, N>;
  lanes Values = Op == atomic_op::load ? 0 : 1, Expected = 0;
  if constexpr (Form.Operands > 0)
    Values = (lanes)operand_or<0, simd<T, N>, 0>(Arguments...).data();
  if constexpr (Form.Operands > 1)
    Expected = (lanes)operand_or<1, simd<T, N>, 0>(Arguments...).data();
  if constexpr (Op == atomic_op::fsub)
    Values = -Values;
  constexpr int Operation = Form.Operation;
  const auto Active = operand_or<Form.Operands, simd_mask<N>, 1>(Arguments...);
  return simd<T, N>((vector_t<raw_t<T>, N>)__kcc_atomic(
      Memory, byte_offsets<N, Base>(Bytes), Active.data(), Values, Expected,
      Operation));
}

} // namespace detail

// (pointer, offsets, [values, [expected]], [mask], [properties])
template <atomic_op Op, class T, int N = 0, class Offset = void, class Offsets,
          class... Rest>
auto atomic_update(T *Pointer, const Offsets &Bytes, const Rest &...Arguments) {
  return detail::update_atomically<
      Op, T, detail::length_or_longest<N, Offsets, Rest...>()>(
      detail::memory_at(Pointer), Bytes, Arguments...);
}

// (offsets, [values, [expected]], [mask])
template <atomic_op Op, class T = void, int N = 0,
          class Offsets = simd<unsigned, N>, class... Rest>
auto slm_atomic_update(const Offsets &Bytes, const Rest &...Arguments) {
  return detail::update_atomically<
      Op, detail::element_or_t<T, Rest...>,
      detail::length_or_longest<N, Offsets, Rest...>()>(detail::local_memory,
                                                        Bytes, Arguments...);
}

__KCC_REFUSE_ACCESSORS(atomic_update, atomic_op Op, class T = void,
                       auto... Sizes)

} // namespace ext::intel::esimd
} // namespace _V1
} // namespace sycl
