#include "repeats/repeats.hpp"

#include <algorithm>

#include <utility>
#include <vector>

#include "repeats/anchor_order.hpp"
#include "repeats/anchors.hpp"
#include "repeats/budget.hpp"
#include "repeats/by_suffix_array.hpp"
#include "repeats/fresh.hpp"
#include "repeats/long_repeats.hpp"
#include "repeats/short_repeats.hpp"
#include "support/machine.hpp"

namespace bearings::repeats {
namespace {

RepeatLengths find_in_tiny_text(const Letters& letters) {
  std::vector<std::uint32_t> symbols(letters.size());
  for (std::size_t i = 0; i < symbols.size(); ++i) symbols[i] = letters[i];
  Buffer<std::uint8_t> lengths(symbols.size());
  std::ranges::copy(repeats_by_suffix_array(symbols, 1U << letters.letter_bits()), lengths.data());
  return {std::move(lengths), {}};
}

}  // namespace

RepeatLengths find_repeats(const Letters& letters, Strands strands, const Resources& resources,
                           std::uint64_t held) {
  return find_repeats(letters, strands, resources, held, choose_tuning(letters));
}

RepeatLengths find_repeats(const Letters& letters, Strands strands, const Resources& resources,
                           std::uint64_t held, const Tuning& tuning) {
  if (letters.size() == 0) return {};
  if (letters.size() <= tuning.tiny_text && letters.barriers().empty() &&
      strands == Strands::forward) {
    return find_in_tiny_text(letters);
  }
  Budget budget(letters, strands, tuning, resources.memory, held);
  const Text text(letters, strands);
  const auto threads = static_cast<unsigned>(
      std::clamp<std::uint64_t>(text.size() / tuning.letters_per_thread, 1,
                                std::min(budget.most_threads(), thread_count(resources.threads))));
  Crew crew(threads, tuning.isa, resources.progress);

  std::vector<Span> long_repeats;
  std::vector<Span> fresh;
  {
    const Landmarks landmarks = find_landmarks(text, tuning, crew);
    budget.admit(landmarks.anchors.size(), landmarks.runs.size());
    const AnchorOrder order = sort_anchors(text, landmarks.anchors, tuning, crew);
    add_anchored_repeats(text, order, tuning, crew, budget, long_repeats);
    const Buffer<Match> matches = earlier_matches(order, tuning, crew);
    // Each of these two takes one thread.
    crew.run(2, 0, [&](std::size_t task, unsigned) {
      if (task == 0) {
        add_periodic_repeats(text, landmarks.runs, tuning, long_repeats);
        long_repeats = maximal_repeats(long_repeats, tuning.isa);
      } else {
        fresh = fresh_spans(text, order, matches, landmarks.runs, tuning);
      }
    });
  }
  // The fresh spans are kept twice: whole, and cut up for the threads.
  const std::uint64_t memory = budget.for_short_repeats(long_repeats.size() + 2 * fresh.size());
  return {find_short_repeats(text, fresh, memory, tuning, crew), std::move(long_repeats)};
}

}  // namespace bearings::repeats
