#pragma once

#include <cstdint>

#include "reads/question.hpp"

namespace bearings::reads {

inline constexpr unsigned longest_seed = 32;
inline constexpr unsigned widest_window = 24;

/// More than eleven of the longest blocks take.
inline constexpr unsigned most_row_words = 28;

/// Sizes that decide how the work is done, never its result. Tests shrink them so that tiny genomes
/// take every path.
///
/// A read begins with one more *block* than it may have mismatches, so it agrees with each of its
/// matches on a whole block. A block holds `window` seeds, and at least one of them is sorted.
struct Tuning {
  /// Counts all reads in a table with a cell for each possible one. The rest is then unused.
  bool by_table = false;

  /// Letters in a seed.
  unsigned seed = 1;

  /// If above 1, and then below `seed`, only about 2 in this many seeds are sorted.
  unsigned window = 1;

  /// Seeds that no wanted read has are left out before the sort.
  bool only_wanted_seeds = false;

  /// Larger groups of equal seeds skip the sieve.
  std::uint32_t largest_sieved = 1024;

  /// A row has at most this many words, or those that its blocks need. The rest stays in the text.
  unsigned row_words = most_row_words;

  /// What splitting a row off costs, in comparisons of one vector of words.
  double split_cost = 8;

  /// A table is matched a read at a time if a row shares its core with this many on average, or
  /// with a quarter as many in a large table.
  std::uint32_t crowded_core = 12;

  /// Ends the search before its main work if large groups would make it slow.
  bool gives_up = false;

  /// No table or pass is larger than this, whatever memory there is.
  std::uint64_t most_rows = 1 << 26;
  std::uint64_t largest_pass = UINT64_MAX;

  /// Seeds in a typical bucket of a small genome.
  std::uint64_t bucket_size = 512;

  unsigned block() const { return seed + window - 1; }
};

/// `letters` are those of all strands.
Tuning choose_tuning(const Question& question, std::uint64_t letters, std::uint64_t strand_size);

}  // namespace bearings::reads
