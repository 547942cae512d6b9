#include <algorithm>
#include <atomic>
#include <bearings/error.hpp>
#include <bearings/survey.hpp>
#include <mutex>
#include <optional>
#include <utility>

#include "api/track_state.hpp"
#include "base/budget.hpp"
#include "base/pages.hpp"
#include "reads/read_counts.hpp"
#include "repeats/repeats.hpp"
#include "tracks/census.hpp"
#include "tracks/definitions.hpp"

namespace bearings {
namespace {

Strands strands_of(Search search) {
  return search == Search::both_strands ? Strands::both : Strands::forward;
}

/// For the short steps after matching, which can be cancelled but add nothing to its progress.
Resources after_matching(Resources resources) {
  if (resources.progress) {
    resources.progress = [report = std::move(resources.progress)](double) { report(1); };
  }
  return resources;
}

bool follows_from_lengths(const MappabilityOptions& options) {
  return options.mismatches == 0 && !tracks::definition(options).needs_counts;
}

/// About the most that either engine leaves: a byte for each letter of the input.
std::uint64_t answer_bytes(const genome::Assembly& assembly) {
  return column_bytes(assembly.letters().input_size());
}

}  // namespace

struct Survey::Exact {
  std::mutex mutex;
  std::shared_ptr<const tracks::UniqueLengths> lengths;

  /// A search for one read length is several times as fast as the lengths, which serve all. So the
  /// first question tries that, unless more are known to come.
  std::atomic<bool> is_first = true;
};

Survey::Survey(const Genome& genome, Search search, const Resources& resources)
    : genome_(genome),
      search_(search),
      resources_(resources),
      selection_(std::make_shared<tracks::Selection>(assembly())),
      exact_(std::make_shared<Exact>()) {}

Survey Survey::within(Regions regions) const {
  Survey narrowed = *this;
  narrowed.selection_ = std::make_shared<tracks::Selection>(assembly(), std::move(regions));
  return narrowed;
}

bool Survey::is_matched() const {
  const std::scoped_lock lock(exact_->mutex);
  return exact_->lengths != nullptr;
}

std::uint64_t Survey::held_bytes() const {
  return assembly().bytes() + selection_->bytes() + earlier_bytes_;
}

/// `later_bytes` are needed beside the result, once the engine has let go of the rest.
std::shared_ptr<const tracks::UniqueLengths> Survey::match_exactly(
    std::uint64_t later_bytes) const {
  const std::scoped_lock lock(exact_->mutex);
  if (!exact_->lengths) {
    Budget budget(resources_.memory, held_bytes());
    budget.expect(answer_bytes(assembly()) + later_bytes + writer_bytes_);
    // Without letters the engine asks for nothing, but there is still a track to write.
    if (assembly().letters().size() == 0) budget.require(0);
    exact_->lengths = std::make_shared<tracks::UniqueLengths>(
        assembly(),
        repeats::find_repeats(assembly().letters(), strands_of(search_), resources_, budget),
        usable_isa(resources_.isa));
  }
  return exact_->lengths;
}

TrackStream Survey::lengths(LengthRange range) const {
  check(range);
  const auto lengths = match_exactly(0);
  const auto parts = selection_->joined();
  Team team(resources_, 1);
  return TrackStream(std::make_shared<TrackStream::State>(TrackStream::State{
      genome_, resources_, selection_, lengths, nullptr,
      tracks::Signal(assembly(), lengths->profile(range), {parts.begin(), parts.end()}, 1, team),
      held_bytes() + lengths->bytes()}));
}

void Survey::expect(const std::vector<MappabilityOptions>& tracks) const {
  for (const MappabilityOptions& options : tracks) check(options);
  if (std::ranges::count_if(tracks, follows_from_lengths) > 1) exact_->is_first = false;
}

TrackStream Survey::mappability(const MappabilityOptions& options) const {
  check(options);
  const tracks::Definition& definition = tracks::definition(options);
  const std::uint64_t own_bytes =
      tracks::Reads::bytes(assembly()) + tracks::Signal::bytes(assembly(), options.bin);
  const Resources finishing = after_matching(resources_);
  Team team(finishing);
  std::vector<Region> parts = selection_->in_whole_bins(options.bin);
  std::unique_ptr<tracks::Reads> reads;
  std::uint64_t held = held_bytes();
  const bool is_exact = follows_from_lengths(options);
  const auto search = [&] {
    const std::uint64_t beside = held + (is_matched() ? match_exactly(0)->bytes() : 0);
    const std::vector<Span> wanted = tracks::Reads::wanted(assembly(), parts, options.k);
    Budget budget(resources_.memory, beside);
    budget.expect(answer_bytes(assembly()) + own_bytes + writer_bytes_);
    static_assert(most_mismatches <= reads::most_mismatches);
    const reads::Question question{options.k, options.mismatches, !definition.needs_counts, wanted};
    const Letters& letters = assembly().letters();
    const Strands strands = strands_of(search_);
    auto counts = is_exact ? count_reads_if_quick(letters, strands, question, resources_, budget)
                           : count_reads(letters, strands, question, resources_, budget);
    if (!counts) return false;
    held = beside + counts->bytes();
    reads = std::make_unique<tracks::Reads>(assembly(), question, std::move(*counts), team);
    return true;
  };
  const bool searches_first = !is_exact || (exact_->is_first && !is_matched());
  try {
    if (!searches_first || !search()) {
      const auto lengths = match_exactly(own_bytes);
      held += lengths->bytes();
      reads = std::make_unique<tracks::Reads>(*lengths, options.k, team);
    }
  } catch (const MemoryError&) {
    if (searches_first || !search()) throw;  // A search takes less memory.
  }
  if (is_exact) exact_->is_first = false;
  const ValueType type = definition.is_share ? ValueType::float32
                         : options.bin > 1   ? ValueType::float64
                                             : ValueType::uint64;
  tracks::Signal signal(assembly(), definition.profile(*reads), std::move(parts), options.bin,
                        team);
  return TrackStream(std::make_shared<TrackStream::State>(
      TrackStream::State{genome_, resources_, selection_, nullptr, std::move(reads),
                         std::move(signal), held + own_bytes, type, options.mismatches}));
}

Summary Survey::summary() const { return tracks::count_bases(assembly(), *selection_); }

Census Survey::census(std::vector<std::uint32_t> read_lengths) const {
  const Resources finishing = after_matching(resources_);
  Team team(finishing);
  return tracks::take_census(*match_exactly(0), *selection_, std::move(read_lengths), team);
}

}  // namespace bearings
