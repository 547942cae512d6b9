#include "repeats/repeats.hpp"

#include <algorithm>
#include <bearings/error.hpp>
#include <optional>
#include <utility>

#include "base/pages.hpp"
#include "repeats/by_suffix_array.hpp"
#include "repeats/forecast/forecast.hpp"
#include "repeats/forecast/foreseen_repeats.hpp"
#include "repeats/forecast/surprising_repeats.hpp"
#include "repeats/long/anchor_order.hpp"
#include "repeats/long/anchored_repeats.hpp"
#include "repeats/long/first_copies.hpp"
#include "repeats/long/periodic_repeats.hpp"
#include "repeats/short/short_repeats.hpp"

namespace bearings::repeats {
namespace {

/// The memory of each phase, beside the letters. The anchors are freed before the short repeats
/// begin, so a job needs the larger of the two. Both follow from the number of anchors and runs.
class Needs {
 public:
  Needs(const Letters& letters, Strands strands)
      : input_size_(letters.input_size()),
        text_size_(letters.size() * strand_count(strands)),
        text_bytes_(Text::bytes_for(letters, strands)),
        throughout_(text_bytes_ + std::min(small_tables, 32 * text_size_)) {}

  std::uint64_t long_phase(const AnchorCensus& census) const {
    return throughout_ + census.anchors * bytes_per_anchor + census.runs * bytes_per_run +
           census.periodic_repeats * sizeof(Span);
  }

  /// Without its pass.
  std::uint64_t short_phase(std::uint64_t spans) const {
    return throughout_ + input_size_ + RepeatBounds::bytes_for(input_size_) + spans * sizeof(Span);
  }

  std::uint64_t least_pass() const { return text_size_ / most_passes * sizeof(std::uint64_t); }

  std::uint64_t whole(const AnchorCensus& census) const {
    const std::uint64_t spans = census.anchors + census.runs + census.periodic_repeats;
    return std::max(long_phase(census), short_phase(spans) + least_pass());
  }

  std::uint64_t beside_surprises(std::uint64_t bytes) const {
    return throughout_ + Surprises::bytes_for(text_size_) + bytes;
  }

  /// The last phase with surprises as anchors: the result, and five numbers for each surprise.
  std::uint64_t with_surprises(std::uint64_t count) const {
    const std::uint64_t tables = std::min<std::uint64_t>(1 << 20, 32 * text_size_);
    return text_bytes_ + tables + column_bytes(input_size_) + RepeatBounds::bytes_for(input_size_) +
           PositionSet::bytes_for(text_size_) + input_size_ / 128 * sizeof(Span) +
           5 * column_bytes(4 * count) + count * 8 / 7;
  }

 private:
  static constexpr std::uint64_t small_tables = 14 << 20;  // And the unused ends of huge pages.
  static constexpr std::uint64_t bytes_per_run = 96;
  static constexpr std::uint64_t most_passes = 32;

  std::uint64_t input_size_;
  std::uint64_t text_size_;
  std::uint64_t text_bytes_;
  std::uint64_t throughout_;
};

RepeatLengths find_in_tiny_text(const Letters& letters) {
  std::vector<std::uint32_t> symbols(letters.size());
  for (std::size_t i = 0; i < symbols.size(); ++i) symbols[i] = letters[i];
  Column<std::uint8_t> lengths(symbols.size());
  std::ranges::copy(repeats_by_suffix_array(symbols, 1U << letters.letter_bits()), lengths.data());
  return {.short_repeats = std::move(lengths)};
}

/// With the surprises as anchors. None if there are too many for this to be the faster way. Throws
/// MemoryError if they do not fit.
std::optional<RepeatLengths> find_by_surprises(const Text& text, const Forecast& forecast,
                                               const Needs& needs, const Tuning& tuning, Team& team,
                                               Budget& budget) {
  if (!forecast.gives_anchors(tuning, team.isa())) return std::nullopt;
  budget.require(needs.whole({}));
  budget.require(needs.with_surprises(forecast.expected_surprises()));
  const Surprises surprises = forecast.surprises(team, 0.15);
  // The sample may have misled.
  const double most = 2 * tuning.surprises_for_anchors * static_cast<double>(text.size());
  if (static_cast<double>(surprises.count) > most || surprises.count >= AnchorOffsets::limit)
    return std::nullopt;
  budget.require(needs.with_surprises(surprises.count));
  const AnchorPositions anchors = as_anchors(text, surprises, team);
  AnchorOrder order =
      sort_anchors(text, anchors, surprises.window(), tuning, team,
                   [&](std::uint64_t bytes) { budget.require(needs.beside_surprises(bytes)); });
  order.follows = {};
  team.poll(0, 0.45);
  RepeatLengths lengths{.short_repeats = Column<std::uint8_t>(text.input_size()),
                        .anchored = RepeatBounds(text.input_size()),
                        .isa = team.isa()};
  add_surprising_repeats(text, order, team, lengths);
  lengths.unanchored =
      add_foreseen_repeats(text, surprises, &order, team, lengths.short_repeats.data());
  lengths.anchored.finish(team.isa());
  return lengths;
}

RepeatLengths find_by_hashes(const Text& text, const Forecast& forecast, const Needs& needs,
                             const Tuning& tuning, Team& team, Budget& budget) {
  RepeatLengths lengths{.isa = team.isa()};
  Column<Span> positions;
  {
    // A job that cannot fit still counts its anchors, to name the exact need.
    AnchorScan scan(text, tuning, team, budget.has_room(needs.whole({})));
    budget.require(needs.whole(scan.census()));
    const Column<Run> runs = scan.take_runs(team);
    const AnchorPositions anchors = scan.take_anchors(team);
    const AnchorOrder order = sort_anchors(text, anchors, tuning.window(), tuning, team);
    lengths.anchored = anchored_repeats(text, order, tuning, team);
    positions = first_copies(text, order, runs, tuning, team);
    team.run(2, 0, [&](std::size_t task, unsigned) {
      if (task == 0) lengths.unanchored = periodic_repeats(text, runs, tuning);
      if (task == 1) lengths.anchored.finish(team.isa());
    });
  }

  // Without a limit from the user, a pass keeps the whole job within about 8 bytes a letter.
  const std::uint64_t kept = needs.short_phase(positions.size() + lengths.unanchored.size());
  const std::uint64_t usual = std::max<std::uint64_t>(5 * text.strand_size(), 32 << 20);
  const std::uint64_t pass =
      budget.room_for(kept + (budget.is_given() ? 8 * text.size() : usual)) - kept;
  lengths.short_repeats = find_short_repeats(text, positions, forecast, pass, tuning, team);
  return lengths;
}

}  // namespace

RepeatLengths find_repeats(const Letters& letters, Strands strands, const Resources& resources,
                           Budget& budget) {
  Team team(resources, letters.size() * strand_count(strands) / letters_per_thread);
  return find_repeats(letters, strands, team, budget);
}

RepeatLengths find_repeats(const Letters& letters, Strands strands, Team& team, Budget& budget,
                           const Tuning& tuning) {
  if (letters.input_size() == 0) return {};
  if (letters.size() <= tuning.tiny_text && letters.barriers().empty() &&
      strands == Strands::forward) {
    return find_in_tiny_text(letters);
  }
  const Needs needs(letters, strands);
  budget.require_for_reading(Text::bytes_for(letters, strands), needs.whole({}));
  const Text text(letters, strands, team);
  const Forecast forecast = Forecast::learn(text, tuning, team.isa());
  try {
    auto lengths = find_by_surprises(text, forecast, needs, tuning, team, budget);
    if (lengths) return std::move(*lengths);
    const auto dense = denser_for_runs(letters, tuning);
    if (dense && !forecast.beats(text.size(), tuning))
      return find_by_hashes(text, forecast, needs, *dense, team, budget);
  } catch (const MemoryError&) {  // NOLINT(*-empty-catch): sparse anchors are fewer, and may fit.
  }
  return find_by_hashes(text, forecast, needs, tuning, team, budget);
}

}  // namespace bearings::repeats
