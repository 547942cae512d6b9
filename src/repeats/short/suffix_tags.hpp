#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "repeats/tuning.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// The low bits of a short repeat's word: the position of its suffix, then what comes before it.
/// That is a letter, or the lead of a surprise. The functions take one word or a vector of them.
struct SuffixTags {
  static constexpr unsigned lead_bits = 8;
  static constexpr std::uint64_t longest_lead = (1 << lead_bits) - 1;

  /// `window_size` is that of the surprises, or 0 for tags with letters.
  SuffixTags(const Text& text, const Tuning& tuning, unsigned window_size)
      : window(window_size),
        barrier(1U << text.letter_bits()),
        before_bits(has_leads() ? lead_bits : text.letter_bits() + 1),
        bits(std::max<unsigned>(std::bit_width(text.size()), tuning.least_position_bits) +
             before_bits) {}

  bool has_leads() const { return window > 0; }

  std::uint64_t make(std::uint64_t position, std::uint64_t before) const {
    return position << before_bits | before;
  }

  template <class Words>
  BEARINGS_KERNEL Words of(const Words& word) const {
    return word & ((1ULL << bits) - 1);
  }

  template <class Words>
  BEARINGS_KERNEL Words position(const Words& word) const {
    return of(word) >> before_bits;
  }

  static std::uint64_t lead(std::uint64_t word) { return word & longest_lead; }

  /// Not 0 if two suffixes follow different letters, so that what they share starts with them.
  template <class Words>
  BEARINGS_KERNEL Words difference_behind(const Words& a, const Words& b) const {
    return ((a ^ b) | (a & barrier)) & (2 * barrier - 1);
  }

  unsigned window;
  std::uint64_t barrier;  ///< Comes before a stretch's first letter, and differs even from itself.
  unsigned before_bits;
  unsigned bits;
};

}  // namespace bearings::repeats
