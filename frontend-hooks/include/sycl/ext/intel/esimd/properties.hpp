// The property lists of the memory functions. Cache hints have no effect.
#pragma once

#include <sycl/ext/intel/esimd/alignment.hpp>

namespace sycl {
inline namespace _V1 {
namespace ext::intel::esimd {

enum class cache_hint : unsigned char {
  none,
  uncached,
  cached,
  write_back,
  write_through,
  streaming,
  read_invalidate,
  const_cached
};
enum class cache_level : unsigned char { L1 = 1, L2 = 2, L3 = 3 };

namespace detail {
template <cache_level Level, cache_hint Hint> struct cache_property {};
template <unsigned Bytes> struct alignment_property {
  static_assert(Bytes != 0 && (Bytes & (Bytes - 1)) == 0,
                "an alignment must be a power of two");
};
} // namespace detail

template <unsigned Bytes>
inline constexpr detail::alignment_property<Bytes> alignment = {};
template <cache_hint Hint>
inline constexpr detail::cache_property<cache_level::L1, Hint> cache_hint_L1 =
    {};
template <cache_hint Hint>
inline constexpr detail::cache_property<cache_level::L2, Hint> cache_hint_L2 =
    {};
template <cache_hint Hint>
inline constexpr detail::cache_property<cache_level::L3, Hint> cache_hint_L3 =
    {};

template <class... Properties> struct properties {
  template <class... Values> constexpr properties(Values...) {}
};
template <class... Properties>
properties(Properties...) -> properties<Properties...>;

namespace detail {

template <class T> inline constexpr bool is_property_list_v = false;
template <class... Properties>
inline constexpr bool is_property_list_v<properties<Properties...>> = true;

// The alignment that a property or a list of them states, or 0.
template <class T> inline constexpr unsigned stated_alignment = 0;
template <unsigned Bytes>
inline constexpr unsigned stated_alignment<alignment_property<Bytes>> = Bytes;
template <class... Properties>
inline constexpr unsigned stated_alignment<properties<Properties...>> =
    (stated_alignment<Properties> | ... | 0);

template <class T> inline constexpr bool has_cache_hint = false;
template <cache_level Level, cache_hint Hint>
inline constexpr bool has_cache_hint<cache_property<Level, Hint>> =
    Hint != cache_hint::none;
template <class... Properties>
inline constexpr bool has_cache_hint<properties<Properties...>> =
    (has_cache_hint<Properties> || ...);

template <class List> constexpr unsigned alignment_of(unsigned Default) {
  return stated_alignment<List> ? stated_alignment<List> : Default;
}

} // namespace detail

} // namespace ext::intel::esimd

namespace ext::oneapi::experimental {
using intel::esimd::alignment;
using intel::esimd::properties;
} // namespace ext::oneapi::experimental
} // namespace _V1
} // namespace sycl
