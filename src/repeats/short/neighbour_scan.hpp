#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "repeats/short/found_repeats.hpp"
#include "repeats/short/suffix_tags.hpp"
#include "repeats/suffix_keys.hpp"
#include "simd/vector.hpp"

namespace bearings::repeats {

/// Compares each of a list of sorted words with the next, 64 at a time. Where a suffix's best
/// neighbour follows another letter, a repeat starts.
template <class Cpu>
class NeighbourScan {
 public:
  static constexpr std::size_t step = 64;
  static_assert(step <= FoundRepeats::most_at_once);

  /// Bit i is about word i and the next.
  struct Links {
    std::uint64_t tied = 0;
    std::uint64_t parted = 0;  ///< They follow different letters.
  };

  /// The suffixes share `depth` letters before their keys.
  BEARINGS_KERNEL NeighbourScan(const SuffixKeys& keys, const SuffixTags& tags,
                                std::uint64_t input_size, unsigned depth)
      : keys_(keys), tags_(tags), input_size_(input_size), depth_(depth) {}

  /// Takes the first `step` words of the `rest` of the list.
  BEARINGS_KERNEL Links advance(std::span<const std::uint64_t> rest, FoundRepeats& found) {
    NeighbourScan scan = *this;  // Copies, which the writes cannot alias.
    std::uint64_t* end = found.room();
    Links links;
    const std::uint64_t* const words = rest.data();
    const std::size_t size = std::min(step, rest.size());
    std::size_t i = 0;
    for (; i < size && i + Words::size < rest.size(); i += Words::size) {
      scan.take(Words::load(words + i), Words::load(words + i + 1), i, links, end,
                [](const Words& values, std::size_t) BEARINGS_KERNEL { return values; });
    }
    if (i < size) {
      const std::size_t left = rest.size() - i;
      scan.take(load_first(words + i, left, Words(0)),
                load_first(words + i + 1, left - 1, Words(0)), i, links, end,
                [&](const Words& values, std::size_t less_one) BEARINGS_KERNEL {
                  return select(less(Words::indices(), left - less_one), values, 0);
                });
    }
    with_previous_ = scan.with_previous_;
    found.keep(end);
    return links;
  }

 private:
  using Words = simd::Vector<std::uint64_t, Cpu>;

  /// `present(values, d)` clears the lanes that have no word `d` places on.
  template <class Present>
  BEARINGS_KERNEL void take(const Words& word, const Words& next, std::size_t offset, Links& links,
                            std::uint64_t*& end, const Present& present) {
    const Words letters = present(keys_.shared_past_agreed(word, next), 1);
    const auto joined = equal(present(tags_.difference_behind(word, next), 1), 0);
    const Words with_next =
        present(((keys_.agreed(word) + letters) << 1) + select(joined, 1, 0), 1);
    const Words best = max(with_next, shift_in<1>(with_previous_, with_next));
    const Words position = tags_.position(word);
    const auto starts = equal(present(~best & 1, 0), 1) & less(position, input_size_);
    compress(starts, position << 8 | ((best >> 1) + depth_)).store(end);
    end += simd::count_lanes<Words::size>(bits(starts));
    links.tied |= std::uint64_t{bits(equal(letters, keys_.capacity))} << offset;
    links.parted |= std::uint64_t{bits(~joined)} << offset;
    with_previous_ = with_next;
  }

  SuffixKeys keys_;
  SuffixTags tags_;
  std::uint64_t input_size_;
  unsigned depth_;
  // In its last lane: twice the letters shared with the word before, plus 1 if that match goes on
  // to the left.
  Words with_previous_ = 0;
};

/// Finds the repeats among sorted suffixes that share `depth` letters before their keys. Calls
/// `on_tie(words)` for each tie whose words follow different letters: any other match is part of
/// one that starts a position earlier.
template <class Cpu, class OnTie>
BEARINGS_KERNEL inline void scan_neighbours(std::span<std::uint64_t> sorted, unsigned depth,
                                            const SuffixKeys& keys, const SuffixTags& tags,
                                            std::uint64_t input_size, FoundRepeats& found,
                                            const OnTie& on_tie) {
  NeighbourScan<Cpu> neighbours(keys, tags, input_size, depth);
  std::size_t tie_begin = 0;
  std::uint64_t carry = 0;
  for (std::size_t first = 0; first < sorted.size(); first += neighbours.step) {
    if (keys.pivot_bits == 0) {
      // A bucket's list is followed by the next bucket's.
      for (std::size_t i = 0; i < neighbours.step; i += 8) {
        __builtin_prefetch(sorted.data() + sorted.size() + first + i, 1, 2);
      }
    }
    const auto [tied, parted] = neighbours.advance(sorted.subspan(first), found);
    const auto after_last = [&](std::uint64_t breaks) {
      return breaks == 0 ? tie_begin : first + std::bit_width(breaks);
    };
    // A tie is a block of ones. Adding any of its own bits carries a one to its last word.
    const std::uint64_t sum = tied + ((tied & parted) | carry);
    carry = sum < tied ? 1 : 0;
    for (std::uint64_t lasts = sum & ~tied; lasts != 0; lasts &= lasts - 1) {
      const std::size_t begin = after_last(~tied & (lasts - 1) & ~lasts);
      on_tie(sorted.subspan(begin, first + std::countr_zero(lasts) + 1 - begin));
    }
    tie_begin = after_last(~tied);
  }
}

}  // namespace bearings::repeats
