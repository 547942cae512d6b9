#include "repeats/short/bucket_solver.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "repeats/short/lead_scan.hpp"
#include "repeats/short/neighbour_scan.hpp"
#include "repeats/short/tie_keys.hpp"
#include "sort/word_sort.hpp"

namespace bearings::repeats {
namespace {

constexpr std::size_t large_tie = 32;
constexpr std::size_t most_queued_ties = 1024;

}  // namespace

BucketSolver::BucketSolver(const Text& text, const Tuning& tuning, const SuffixTags& tags, Isa isa,
                           std::uint8_t* lengths)
    : text_(text),
      tags_(tags),
      limit_(std::max(tuning.long_repeat(), tags.window)),
      isa_(isa),
      found_({lengths, text.input_size()}) {}

void BucketSolver::solve(const Tie& bucket, bool share) {
  run_with(isa_, [&]<class Cpu>(Cpu) BEARINGS_KERNEL {
    scan<Cpu>(bucket, SuffixKeys::plain(text_, tags_.bits), share);
  });
  finish({});
}

void BucketSolver::finish(std::span<const Tie> ties) {
  ties_.append_range(ties);
  break_ties(0);
  found_.flush();
}

/// Finds the repeats that the keys show, and queues the ties that need breaking.
template <class Cpu>
BEARINGS_KERNEL inline void BucketSolver::scan(const Tie& list, const SuffixKeys& keys,
                                               bool share) {
  assert(std::ranges::is_sorted(list.words, {}, [&](auto word) { return word & keys.key_mask; }));
  const std::size_t queued_before = ties_.size();
  const std::uint64_t input_size = text_.input_size();
  const auto is_in_input = [&](std::uint64_t word) { return tags_.position(word) < input_size; };
  const auto on_tie = [&](std::span<std::uint64_t> words) BEARINGS_KERNEL {
    const Tie tie{words, list.depth + keys.depth_of_tie(words[0])};
    if (tie.depth >= limit_ || std::ranges::none_of(words, is_in_input)) return;
    (share && words.size() >= large_tie ? shared_ties : ties_).push_back(tie);
    if (ties_.size() > queued_before + most_queued_ties) break_ties(queued_before);
  };
  if (tags_.has_leads()) {
    scan_leads(list.words, list.depth, keys, tags_, input_size, found_, on_tie);
  } else {
    scan_neighbours<Cpu>(list.words, list.depth, keys, tags_, input_size, found_, on_tie);
  }
}

template <std::size_t Size>
BEARINGS_KERNEL inline void BucketSolver::compare_in_pairs(const Tie& tie) {
  static_assert(Size * (Size - 1) <= FoundRepeats::most_at_once);
  const SuffixTags tags = tags_;
  const std::uint64_t input_size = text_.input_size();
  const TieKeys keys(text_, tags, tie.depth, limit_);
  std::array<std::uint64_t, Size> words;
  std::array<std::uint64_t, Size> letters;
  std::array<Span, Size> rests;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < Size; ++i) {
    words[i] = tie.words[i];
    rests[i] = keys.rest_of(words[i]);
    letters[i] = text_.ahead(rests[i].begin);
  }
  std::uint64_t* out = found_.room();
#pragma GCC unroll 4
  for (std::size_t i = 1; i < Size; ++i) {
#pragma GCC unroll 4
    for (std::size_t j = 0; j < i; ++j) {
      const std::uint64_t most = std::min(rests[i].size(), rests[j].size());
      const std::uint64_t shared =
          letters[i] == letters[j]
              ? text_.common_ahead(rests[i].begin, rests[j].begin, most)
              : std::min(most, text_.to_letters(std::countl_zero(letters[i] ^ letters[j])));
      out = write_pair(words[i], words[j], tie.depth + shared, tags, input_size, out);
    }
  }
  found_.keep(out);
}

/// A pivot with the rarer letter before it leaves the others in ties that need no breaking. The
/// first three words vote on which that is. With leads, any word will do.
inline std::uint64_t BucketSolver::choose_pivot(std::span<const std::uint64_t> words) const {
  if (tags_.has_leads()) return words[words.size() / 2];
  const auto parts = [&](std::uint64_t word) {
    return tags_.difference_behind(words[0], word) != 0;
  };
  assert(std::ranges::any_of(words, parts));
  return parts(words[1]) && parts(words[2]) ? words[0] : *std::ranges::find_if(words, parts);
}

template <class Cpu>
BEARINGS_KERNEL inline void BucketSolver::break_tie(const Tie& tie) {
  const std::span<std::uint64_t> words = tie.words;
  if (words.size() == 2) return compare_in_pairs<2>(tie);
  if (words.size() == 3) return compare_in_pairs<3>(tie);
  if (words.size() == 4) return compare_in_pairs<4>(tie);
  const TieKeys keys(text_, tags_, tie.depth, limit_);
  keys.rekey<Cpu>(words, keys.rest_of(choose_pivot(words)));
  sort::sort_words(words, isa_, tags_.bits);
  scan<Cpu>(tie, keys.keys(), false);
}

void BucketSolver::break_ties(std::size_t until_left) {
  constexpr std::size_t ties_ahead = 6;
  run_with(isa_, [&]<class Cpu>(Cpu) BEARINGS_KERNEL {
    while (ties_.size() > until_left) {
      if (ties_.size() > ties_ahead) {
        const Tie& later = ties_[ties_.size() - 1 - ties_ahead];
        for (std::size_t i = 0; i < std::min(later.words.size(), TieKeys::lookahead); ++i) {
          text_.prefetch(tags_.position(later.words[i]) + later.depth);
        }
      }
      const Tie tie = ties_.back();
      ties_.pop_back();
      break_tie<Cpu>(tie);
    }
  });
}

}  // namespace bearings::repeats
