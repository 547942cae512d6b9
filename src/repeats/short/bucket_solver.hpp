#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "repeats/short/found_repeats.hpp"
#include "repeats/short/suffix_tags.hpp"
#include "repeats/suffix_keys.hpp"
#include "repeats/tuning.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// Suffixes that are known to share `depth` letters.
struct Tie {
  std::span<std::uint64_t> words;
  unsigned depth;
};

/// Finds the short repeats among suffixes that begin alike. One for each thread.
class alignas(128) BucketSolver {
 public:
  /// Raises `lengths`, which is indexed by position.
  BucketSolver(const Text& text, const Tuning& tuning, const SuffixTags& tags, Isa isa,
               std::uint8_t* lengths);

  /// The words are sorted and have plain keys. With `share`, large ties go to `shared_ties`.
  void solve(const Tie& bucket, bool share);

  void finish(std::span<const Tie> ties);

  /// Ties that are left for all threads to break.
  std::vector<Tie> shared_ties;

 private:
  template <class Cpu>
  void scan(const Tie& list, const SuffixKeys& keys, bool share);
  void break_ties(std::size_t until_left);
  template <class Cpu>
  void break_tie(const Tie& tie);
  template <std::size_t Size>
  void compare_in_pairs(const Tie& tie);
  std::uint64_t choose_pivot(std::span<const std::uint64_t> words) const;

  const Text& text_;
  SuffixTags tags_;
  unsigned limit_;  // Ties stop at this depth.
  Isa isa_;
  std::vector<Tie> ties_;  // They wait, so that the cache misses of many overlap.
  FoundRepeats found_;
};

}  // namespace bearings::repeats
