#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <utility>

#include "repeats/short/suffix_tags.hpp"

namespace bearings::repeats {

/// Repeats that wait to raise the lengths at their starts, so that many cache misses overlap. Each
/// is written as start << 8 | length.
class FoundRepeats {
 public:
  /// `room` has space for this many.
  static constexpr std::size_t most_at_once = 64;

  explicit FoundRepeats(std::span<std::uint8_t> lengths) : lengths_(lengths) {}

  /// Where the next ones go. `keep` then says where they end.
  std::uint64_t* room() {
    if (count_ + most_at_once > repeats_.size()) flush();
    return &repeats_[count_];
  }

  void keep(const std::uint64_t* end) { count_ = end - repeats_.data(); }

  void flush() {
    constexpr std::size_t prefetch_distance = 32;
    std::uint8_t* const lengths = lengths_.data();
    const std::size_t count = std::exchange(count_, 0);
    for (std::size_t i = 0; i < count; ++i) {
      __builtin_prefetch(lengths + (repeats_[std::min(i + prefetch_distance, count - 1)] >> 8), 1);
      assert(repeats_[i] >> 8 < lengths_.size());
      std::uint8_t& length = lengths[repeats_[i] >> 8];
      length = std::max(length, static_cast<std::uint8_t>(repeats_[i]));
    }
  }

 private:
  std::span<std::uint8_t> lengths_;
  std::size_t count_ = 0;
  std::array<std::uint64_t, 1024> repeats_{};
};

/// Writes the repeat of two words whose suffixes share `shared` letters, for those in the input.
inline std::uint64_t* write_pair(std::uint64_t a, std::uint64_t b, std::uint64_t shared,
                                 const SuffixTags& tags, std::uint64_t input_size,
                                 std::uint64_t* out) {
  if (shared < tags.window) return out;
  const std::uint64_t behind = tags.has_leads() ? std::min(tags.lead(a), tags.lead(b)) - 1 : 0;
  const std::uint64_t length = std::min<std::uint64_t>(behind + shared, UINT8_MAX);
  for (const std::uint64_t position : {tags.position(a), tags.position(b)}) {
    *out = (position - behind) << 8 | length;
    out += position < input_size ? 1 : 0;
  }
  return out;
}

}  // namespace bearings::repeats
