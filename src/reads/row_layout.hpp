#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "reads/planes.hpp"
#include "reads/question.hpp"
#include "reads/tuning.hpp"
#include "text/text.hpp"

namespace bearings::reads {

/// Some of a row's columns, by word.
using ColumnMask = std::array<std::uint32_t, most_row_words>;

/// Some of a row's columns that lie in at most three words.
struct FewColumns {
  std::array<std::uint32_t, 3> word{};
  std::array<std::uint32_t, 3> mask{};
};

/// A *row* holds the reads that have one seed in one block: a read for each of the `window` places
/// of the seed in the block. They overlap, so the row is one stretch of letters, less the seed.
/// Read r of the row has the columns from r on.
///
/// Long reads leave out a `middle`, which is compared in the text if the rest matches.
struct RowLayout {
  /// Of all the `reads` of the tuning's window, or of a single one.
  RowLayout(const Question& question, const Tuning& tuning, unsigned block_index, Span reads);

  /// One word of the row that starts at `first`.
  Planes load(const Text& text, std::uint64_t first, std::size_t word) const {
    std::uint64_t letters = text.ahead(first + sources[word].offset) & sources[word].mask;
    if (word == seed_word) letters |= text.ahead(first + 32 * word) & before_seed_mask;
    return Planes::of(letters);
  }

  /// Between the rows that start at `a` and `b`, or `limit` or more if they have that many.
  template <class Cpu>
  BEARINGS_KERNEL unsigned mismatches_in_middle(const Text& text, std::uint64_t a, std::uint64_t b,
                                                unsigned limit) const {
    using Words = simd::Vector<std::uint64_t, Cpu>;
    const auto letters_at = [&](std::uint64_t position) BEARINGS_KERNEL {
      const std::uint64_t* const words = text.word_of(position);
      return funnel(Words::load(words), Words::load(words + 1), Words(2 * position));
    };
    unsigned count = 0;
    for (std::uint64_t at = middle.begin; at < middle.end && count < limit;
         at += 32 * Words::size) {
      const Words differences = letters_at(a + at) ^ letters_at(b + at);
      for (unsigned lanes = bits(~equal(differences, 0)); lanes != 0; lanes &= lanes - 1) {
        const std::int64_t lane = std::countr_zero(lanes);
        const std::uint64_t difference =
            differences[lane] &
            letter_mask(0, static_cast<std::int64_t>(middle.end - at) - 32 * lane);
        count += std::popcount((difference | difference >> 1) & 0x5555555555555555);
      }
    }
    return count;
  }

  struct Source {
    std::uint64_t offset;
    std::uint64_t mask;
  };

  unsigned block;
  unsigned window;
  unsigned mismatches;
  std::uint64_t before_seed;  ///< Letters from the row's start to the seed.
  std::size_t size;           ///< Words.
  Span middle{0, 0};          ///< From the row's start.

  std::array<Source, most_row_words> sources{};
  std::size_t seed_word;  ///< The word that the seed would cut in two, if any.
  std::uint64_t before_seed_mask;

  ColumnMask core{};  ///< The columns that all its reads have.
  ColumnMask own{};   ///< Those of the block, if the row is a single read.

  // For each read: its columns outside the core, and those of each block up to this one.
  std::vector<FewColumns> flanks;
  std::vector<FewColumns> blocks;  ///< By read, then by block.

  /// For each earlier block, the columns that it has in any read.
  std::vector<ColumnMask> earlier;
};

}  // namespace bearings::reads
