#include "repeats/bucket_solver.hpp"

#include <algorithm>
#include <utility>

#include "support/word_sort.hpp"

namespace bearings::repeats {
namespace {

constexpr std::size_t prefetch_distance = 32;
constexpr std::size_t batch_size = 256;

}  // namespace

BucketSolver::BucketSolver(const Text& text, const Tuning& tuning, std::uint8_t* lengths)
    : text_(text), tuning_(tuning), payload_(text), lengths_(lengths) {}

void BucketSolver::solve(std::span<std::uint64_t> words, unsigned depth) {
  sort_words(words, tuning_.isa);
  run_with(tuning_.isa, [&] {
    scan(words, depth, LetterKeys(text_, payload_.bits()));
    break_ties();
    flush();
  });
}

/// A suffix shares most with one of its neighbours. Queues the ties that need breaking.
template <class Keys>
void BucketSolver::scan(std::span<std::uint64_t> sorted, unsigned depth, const Keys& keys) {
  const Payload payload = payload_;
  const std::uint64_t input_size = text_.input_size();
  // Twice the letters shared with a neighbour, plus 1 if the match goes on to the left.
  unsigned with_previous = 0;
  std::size_t tie_begin = 0;
  for (std::size_t i = 0; i + 1 < sorted.size();) {
    if (record_count_ + batch_size >= records_.size()) flush();
    std::uint64_t* out = &records_[record_count_];
    for (const std::size_t stop = std::min(sorted.size() - 1, i + batch_size); i < stop; ++i) {
      const std::uint64_t word = sorted[i];
      const std::uint64_t next = sorted[i + 1];
      const unsigned with_next = 2 * keys.shared(word, next) + !payload.part_behind(word, next);
      const unsigned best = std::max(with_previous, with_next);
      const std::uint64_t position = payload.position(word);
      *out = position << 8 | (depth + best / 2);
      out += ~best & (position < input_size ? 1 : 0);
      with_previous = with_next;
      if (keys.tied(word, next)) continue;
      if (i > tie_begin) {
        consider({sorted.subspan(tie_begin, i + 1 - tie_begin), depth + keys.shared(word, word)});
      }
      tie_begin = i + 1;
    }
    record_count_ = out - records_.data();
  }
  const std::uint64_t last = sorted.back();
  record(last, depth + with_previous / 2, with_previous % 2 == 0);
  if (tie_begin + 1 < sorted.size()) {
    consider({sorted.subspan(tie_begin), depth + keys.shared(last, last)});
  }
}

void BucketSolver::consider(const Tie& tie) {
  // Tied words are in order of position, so the first is in the input if any is.
  const std::uint64_t first = tie.words[0];
  if (tie.depth >= tuning_.long_repeat() || payload_.position(first) >= text_.input_size()) return;
  const auto parts = [&](std::uint64_t word) { return payload_.part_behind(first, word); };
  if (std::ranges::any_of(tie.words, parts)) ties_.push_back(tie);
}

void BucketSolver::break_ties() {
  constexpr std::size_t ties_ahead = 6;
  while (!ties_.empty()) {
    if (ties_.size() > ties_ahead) {
      const Tie& later = ties_[ties_.size() - 1 - ties_ahead];
      for (std::size_t i = 0; i < std::min(later.words.size(), prefetch_distance); ++i) {
        text_.prefetch(payload_.position(later.words[i]) + later.depth);
      }
    }
    const Tie tie = ties_.back();
    ties_.pop_back();
    break_tie(tie);
  }
}

void BucketSolver::break_tie(const Tie& tie) {
  const std::span<std::uint64_t> words = tie.words;
  const auto rest_of = [&](std::uint64_t word) {
    const std::uint64_t position = payload_.position(word);
    return Span{position + tie.depth,
                std::min(text_.stretch_at(position).end, position + tuning_.long_repeat())};
  };
  if (words.size() == 2) {
    const Span a = rest_of(words[0]);
    const Span b = rest_of(words[1]);
    const std::uint64_t shared = text_.common_ahead(a.begin, b.begin, std::min(a.size(), b.size()));
    for (const std::uint64_t word : words) record(word, tie.depth + shared, true);
    return;
  }
  // A pivot with the rarer letter before it leaves the others in ties that need no breaking.
  std::size_t odd_ones = 0;
  std::uint64_t odd_one = 0;
  for (const std::uint64_t word : words) {
    const bool odd = payload_.part_behind(words[0], word);
    odd_ones += odd ? 1 : 0;
    odd_one = odd ? word : odd_one;
  }
  const Span pivot = rest_of(2 * odd_ones <= words.size() ? odd_one : words[0]);
  const PivotKeys keys(text_, payload_.bits());
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i + prefetch_distance < words.size()) {
      text_.prefetch(payload_.position(words[i + prefetch_distance]) + tie.depth);
    }
    words[i] = keys.make(rest_of(words[i]), pivot) | payload_.of(words[i]);
  }
  sort_words(words, tuning_.isa);
  scan(words, tie.depth, keys);
}

void BucketSolver::record(std::uint64_t word, std::uint64_t length, bool wanted) {
  if (record_count_ == records_.size()) flush();
  const std::uint64_t position = payload_.position(word);
  records_[record_count_] = position << 8 | length;
  record_count_ += wanted && position < text_.input_size() ? 1 : 0;
}

void BucketSolver::flush() {
  std::uint8_t* const lengths = lengths_;
  const std::size_t count = std::exchange(record_count_, 0);
  for (std::size_t i = 0; i < count; ++i) {
    __builtin_prefetch(lengths + (records_[std::min(i + prefetch_distance, count - 1)] >> 8), 1);
    std::uint8_t& length = lengths[records_[i] >> 8];
    length = std::max(length, static_cast<std::uint8_t>(records_[i]));
  }
}

}  // namespace bearings::repeats
