#include "formats/decimal.hpp"

#include "support/intrinsics.hpp"

namespace bearings::formats {
namespace {

char* write_one_by_one(char* out, std::span<const std::uint32_t> values, char separator) {
  for (const std::uint32_t value : values) {
    out = write_decimal(out, value);
    *out++ = separator;
  }
  return out;
}

#ifdef __x86_64__
/// Spreads each value over the 8 bytes of its lane, by halving it in base 10,000, 100 and 10. The
/// divisions are multiplications. One instruction then squeezes out all the leading zeros.
BEARINGS_AVX512 char* write_eight_at_once(char* out, std::span<const std::uint32_t> values,
                                          char separator) {
  const __m512i to_text =
      _mm512_set1_epi64(static_cast<long long>(separator) << 56 | 0x30303030303030);
  for (; values.size() >= 8; values = values.subspan(8)) {
    const __m512i whole = _mm512_cvtepu32_epi64(_mm256_loadu_epi32(values.data()));
    if (_mm512_cmpge_epu64_mask(whole, _mm512_set1_epi64(10'000'000)) != 0) {
      out = write_one_by_one(out, values.first(8), separator);
      continue;
    }
    __m512i high = _mm512_srli_epi64(_mm512_mul_epu32(whole, _mm512_set1_epi64(0xD1B71759)), 45);
    __m512i low = whole - _mm512_mul_epu32(high, _mm512_set1_epi64(10'000));
    const __m512i fours = high | _mm512_slli_epi64(low, 32);
    high = _mm512_srli_epi16(_mm512_mulhi_epu16(fours, _mm512_set1_epi16(5243)), 3);
    low = fours - _mm512_mullo_epi16(high, _mm512_set1_epi16(100));
    const __m512i twos = high | _mm512_slli_epi32(low, 16);
    high = _mm512_mulhi_epu16(twos, _mm512_set1_epi16(6554));
    low = twos - _mm512_mullo_epi16(high, _mm512_set1_epi16(10));
    const __m512i digits = _mm512_srli_epi64(high | _mm512_slli_epi16(low, 8), 8);
    const __m512i at_least_one = digits | _mm512_set1_epi64(1LL << 48);
    const __m512i from_first = at_least_one | -at_least_one;
    const __mmask64 kept = _mm512_test_epi8_mask(from_first, from_first);
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi8(kept, digits | to_text));
    out += std::popcount(kept);
  }
  return write_one_by_one(out, values, separator);
}
#endif

}  // namespace

constinit const std::array<std::uint32_t, 10'000> four_digits = [] {
  std::array<std::uint32_t, 10'000> table{};
  for (std::uint32_t n = 0; n < table.size(); ++n) {
    table[n] = 0x30303030 | n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
  }
  return table;
}();

char* write_decimals(char* out, std::span<const std::uint32_t> values, char separator,
                     [[maybe_unused]] Isa isa) {
#ifdef __x86_64__
  if (isa == Isa::avx512) return write_eight_at_once(out, values, separator);
#endif
  return write_one_by_one(out, values, separator);
}

}  // namespace bearings::formats
