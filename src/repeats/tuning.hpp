#pragma once

#include <cstdint>
#include <optional>

#include "text/letters.hpp"

namespace bearings::repeats {

/// Sizes that decide how the work is shared out, never its result. Tests shrink them so that tiny
/// texts take every path.
struct Tuning {
  /// Letters hashed at each position: a power of two from 4 to 64.
  unsigned gram = 64;

  /// An anchor has the least hash of its window at one end. Windows span `spread` + 1 grams.
  unsigned spread = 96;

  /// Whether `denser_for_runs` may replace those two.
  bool may_be_denser = true;

  /// A phrase this long rarely recurs by chance, and only those that recur are sorted again.
  unsigned shortest_phrase = 256;

  /// The surprises of a text with few copies are its anchors if they are under this share of it.
  double surprises_for_anchors = 0.05;

  /// Under this share of the suffixes that short repeats need, they are sorted in place of those.
  double surprises_for_short = 0.25;

  /// The most bits in a context of the forecast, up to 16.
  unsigned context_bits = 16;

  /// Up to this many letters, at most 255, a plain suffix array is done before the rest has begun.
  unsigned tiny_text = 255;

  /// Suffixes in a typical bucket of a small text.
  std::uint64_t bucket_size = 256;

  /// Up to this many suffixes are sorted in one pass. Beyond it, scanning the text again costs less
  /// than touching new memory.
  std::uint64_t one_pass = 1 << 19;

  /// No pass is larger than this, whatever memory there is.
  std::uint64_t largest_pass = UINT64_MAX;

  /// A word gives a position at least this many bits, as if the text were that long.
  unsigned least_position_bits = 0;

  /// The letters that decide whether a position is an anchor.
  unsigned window() const { return spread + gram; }

  /// A repeat this long, at most 255, holds the window of an anchor or lies within one run.
  unsigned long_repeat() const { return 2 * spread + gram - 1; }

  /// The longest period of a run: short enough that every letter of it is seen to recur.
  unsigned period() const { return gram / 2 - 1; }
};

/// Sparse anchors are cheapest, unless the letters are mostly runs: keys then hold few bits, so the
/// short repeats are better left to dense anchors. None unless a sample of the letters says so.
std::optional<Tuning> denser_for_runs(const Letters& letters, const Tuning& tuning);

}  // namespace bearings::repeats
