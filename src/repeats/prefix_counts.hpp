#pragma once

#include <bearings/column.hpp>
#include <cstdint>
#include <span>

#include "base/team.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// The repeats that are shorter than a bucket's prefix. They need only a count of each prefix.
class PrefixCounts {
 public:
  /// `sizes` are those of the buckets, which `depth` letters name: 0, 1, or 2 for more.
  PrefixCounts(const Text& text, unsigned depth, std::span<const std::uint8_t> sizes, Team& team);

  /// The answer for a suffix that is alone in its bucket.
  std::uint8_t alone_in(std::uint64_t bucket) const {
    return repeated(counts_.size() / 2 + bucket);
  }

  /// Writes the answers of the input's stubs by position, but for those within another's repeat.
  void answer_stubs(std::uint8_t* lengths, Team& team) const;

 private:
  /// The letters in the longest prefix of `node` that occurs twice.
  std::uint8_t repeated(std::uint64_t node) const;

  /// Calls `visit(stub, node)` for the stubs of each stretch below `end`, the longest first, for as
  /// long as it returns true.
  template <class Visit>
  void for_each_stub(std::uint64_t end, Team& team, const Visit& visit) const;

  const Text& text_;
  unsigned depth_;
  Column<std::uint8_t> counts_;  // A binary tree of prefixes, as a heap. Buckets are its leaves.
};

}  // namespace bearings::repeats
