#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "repeats/short/found_repeats.hpp"
#include "repeats/short/suffix_tags.hpp"
#include "repeats/suffix_keys.hpp"

namespace bearings::repeats {

/// Finds the repeats among sorted surprises that share `depth` letters before their keys, and calls
/// `on_tie(words)` for each tie.
///
/// Neighbouring groups are merged, those that share most first. To all outside it a group is as
/// good as its longest lead, and for its other members that one is a better partner than any
/// outside. So a merge has one repeat, that of its two longest leads. A tie is a group from the
/// start.
template <class OnTie>
BEARINGS_KERNEL inline void scan_leads(std::span<std::uint64_t> sorted, unsigned depth,
                                       const SuffixKeys keys, const SuffixTags tags,
                                       std::uint64_t input_size, FoundRepeats& found,
                                       const OnTie& on_tie) {
  struct Group {
    std::uint64_t best;    // The word with the longest lead.
    std::uint64_t shared;  // With the next group. It rises along the stack.
  };
  std::array<Group, 2 + UINT8_MAX + 64> stack;
  Group* top = stack.data();
  top->shared = 0;
  const auto better = [](std::uint64_t a, std::uint64_t b) {
    constexpr int bits = SuffixTags::lead_bits;
    return std::rotl(std::max(std::rotr(a, bits), std::rotr(b, bits)), bits);
  };
  for (std::size_t next = 0; next < sorted.size();) {
    const std::size_t first = next++;
    std::uint64_t best = sorted[first];
    const auto has_same_key = [&] {
      return next < sorted.size() && ((best ^ sorted[next]) & keys.key_mask) == 0;
    };
    if (has_same_key() && keys.is_full(best)) {
      while (has_same_key()) best = better(best, sorted[next++]);
      on_tie(sorted.subspan(first, next - first));
    }
    std::uint64_t shared = depth;
    if (next < sorted.size())
      shared += keys.agreed(best) + keys.shared_past_agreed<simd::Word>(best, sorted[next]).raw;
    for (; top->shared >= shared; --top) {
      found.keep(write_pair(best, top->best, top->shared, tags, input_size, found.room()));
      best = better(best, top->best);
    }
    *++top = {best, shared};
  }
}

}  // namespace bearings::repeats
