#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "simd/vector.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// The layout of a word that stands for a suffix in a sort. From the top: an optional byte, a few
/// letters, a 1 that marks their end, zeros, and a tag that says which suffix it is. Once sorted,
/// the suffixes that share any prefix are together.
///
/// The byte is for suffixes that are alike. It says how far the suffix agrees with one of them, the
/// pivot, and the letters are those that follow. One sort thus skips what they all share.
struct SuffixKeys {
  static SuffixKeys plain(const Text& text, unsigned tag_bits) { return {text, 0, tag_bits}; }
  static SuffixKeys with_pivot(const Text& text, unsigned tag_bits) { return {text, 8, tag_bits}; }

  /// The plain key of the first `count` of `letters`, or of as many as fit.
  template <class Words>
  BEARINGS_KERNEL Words make(const Words& letters, const Words& count) const {
    const Words end = Words(1ULL << 63) >> (min(count, capacity) << letter_shift);
    return (letters | end) & (0 - end);
  }

  std::uint64_t make(std::uint64_t letters, std::uint64_t count) const {
    return make<simd::Word>(letters, count).raw;
  }

  /// The key with a pivot. Only the letters within each span count.
  std::uint64_t make(const Text& text, Span suffix, Span pivot) const {
    const std::uint64_t agreed = text.common_ahead(
        suffix.begin, pivot.begin, std::min({suffix.size(), pivot.size(), std::uint64_t{255}}));
    return agreed << 56 | make(text.ahead(suffix.begin + agreed), suffix.size() - agreed) >> 8;
  }

  /// How far the suffix agrees with the pivot, or 0 in a plain key.
  template <class Words>
  BEARINGS_KERNEL Words agreed(const Words& word) const {
    return word >> 56 >> (8 - pivot_bits);
  }

  /// How many more letters two words are known to share. At `capacity` they are *tied*: the
  /// suffixes may share more than their words show.
  template <class Words>
  BEARINGS_KERNEL Words shared_past_agreed(const Words& first, const Words& second) const {
    const Words a = (first & key_mask) << pivot_bits;
    const Words b = (second & key_mask) << pivot_bits;
    const Words letters = leading_zeros((a ^ b) | (a & (0 - a)) | (b & (0 - b))) >> letter_shift;
    return select(equal(agreed(first), agreed(second)), letters, 0);
  }

  bool is_full(std::uint64_t word) const {
    return shared_past_agreed<simd::Word>(word, word).raw == capacity;
  }

  /// The letters that the words of a tie are known to share.
  unsigned depth_of_tie(std::uint64_t word) const {
    return static_cast<unsigned>(agreed(word)) + capacity;
  }

  unsigned letter_shift;
  unsigned pivot_bits;
  unsigned capacity;  ///< The most letters that a key holds.
  std::uint64_t key_mask;

 private:
  SuffixKeys(const Text& text, unsigned pivot, unsigned tag_bits)
      : letter_shift(text.letter_bits() - 1),
        pivot_bits(pivot),
        capacity((63 - pivot - tag_bits) >> letter_shift),
        key_mask(~0ULL << tag_bits) {}
};

}  // namespace bearings::repeats
