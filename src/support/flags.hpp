#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// Turning comparisons into bit masks, which compilers do not do well by themselves.

namespace bearings {

/// Bit i is `flags[i]`, which is 0 or 1, for i below 64.
inline std::uint64_t pack_flags(const std::uint8_t* flags) {
  std::uint64_t mask = 0;
#ifdef __SSE2__
  for (unsigned i = 0; i < 64; i += 16) {
    const __m128i some = _mm_loadu_si128(reinterpret_cast<const __m128i*>(flags + i));
    mask |= static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_slli_epi16(some, 7))) << i;
  }
#else
  for (unsigned i = 0; i < 64; i += 8) {
    std::uint64_t some = 0;
    std::memcpy(&some, flags + i, 8);
    mask |= some * 0x0102040810204080 >> 56 << i;
  }
#endif
  return mask;
}

/// Bit i says whether `values[i]` is `wanted`, for i below 32.
inline std::uint32_t equal_values(const std::uint16_t* values, std::uint16_t wanted) {
  std::uint32_t mask = 0;
#ifdef __SSE2__
  const auto equal = [&](unsigned i) {
    return _mm_cmpeq_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(values + i)),
                           _mm_set1_epi16(static_cast<short>(wanted)));
  };
  for (unsigned i = 0; i < 32; i += 16) {
    mask |= static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_packs_epi16(equal(i), equal(i + 8))))
            << i;
  }
#else
  for (unsigned i = 0; i < 32; ++i) mask |= values[i] == wanted ? 1U << i : 0;
#endif
  return mask;
}

/// Calls `visit(i)` for each set flag below `size`. Reads flags up to the next multiple of 64.
template <class Visit>
void for_each_flag(const std::uint8_t* flags, std::size_t size, const Visit& visit) {
  for (std::size_t first = 0; first < size; first += 64) {
    std::uint64_t mask = pack_flags(flags + first);
    if (size - first < 64) mask &= (1ULL << (size - first)) - 1;
    for (; mask != 0; mask &= mask - 1) visit(first + std::countr_zero(mask));
  }
}

}  // namespace bearings
