#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "repeats/text.hpp"

namespace bearings::repeats {

/// Sort words that start with a few letters of a suffix. From the top: the letters, a 1 that marks
/// their end, zeros, and a payload. Once sorted, the suffixes that share any prefix are together.
class LetterKeys {
 public:
  LetterKeys(const Text& text, unsigned payload_bits)
      : letter_shift_(text.letter_bits() - 1),
        capacity_((63 - payload_bits) >> letter_shift_),
        key_mask_(~0ULL << payload_bits) {}

  /// The most letters that a key holds.
  unsigned capacity() const { return capacity_; }

  /// The key of the first `count` of `letters`, or of as many as fit.
  std::uint64_t make(std::uint64_t letters, std::uint64_t count) const {
    const std::uint64_t end =
        1ULL << 63 >> (std::min<std::uint64_t>(count, capacity_) << letter_shift_);
    return (letters | end) & -end;
  }

  /// The number of letters that two words are known to share.
  unsigned shared(std::uint64_t a, std::uint64_t b) const {
    a &= key_mask_;
    b &= key_mask_;
    return std::countl_zero((a ^ b) | (a & -a) | (b & -b)) >> letter_shift_;
  }

  /// Whether the words may share more than their keys show.
  bool tied(std::uint64_t a, std::uint64_t b) const { return shared(a, b) == capacity_; }

 private:
  unsigned letter_shift_;
  unsigned capacity_;
  std::uint64_t key_mask_;
};

/// Sort words for suffixes that are alike. The top byte says how far the suffix agrees with one of
/// them, the pivot, and a letter key for what follows comes next. One sort thus skips any shared
/// stretch, and still orders the suffixes as LetterKeys does.
class PivotKeys {
 public:
  PivotKeys(const Text& text, unsigned payload_bits) : text_(text), tail_(text, payload_bits + 8) {}

  /// Only the letters within each span count.
  std::uint64_t make(Span suffix, Span pivot) const {
    const std::uint64_t agreed = text_.common_ahead(
        suffix.begin, pivot.begin, std::min({suffix.size(), pivot.size(), std::uint64_t{255}}));
    return agreed << 56 |
           tail_.make(text_.ahead(suffix.begin + agreed), suffix.size() - agreed) >> 8;
  }

  /// `a` is not above `b`.
  unsigned shared(std::uint64_t a, std::uint64_t b) const {
    const auto agreed = static_cast<unsigned>(a >> 56);
    return agreed + (agreed == b >> 56 ? tail_.shared(a << 8, b << 8) : 0);
  }

  bool tied(std::uint64_t a, std::uint64_t b) const {
    return (a ^ b) >> 56 == 0 && tail_.tied(a << 8, b << 8);
  }

 private:
  const Text& text_;
  LetterKeys tail_;
};

}  // namespace bearings::repeats
