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

/// Has one engine or the other find the unique reads, or their counts, for one track.
class Survey::Matcher {
 public:
  struct Found {
    std::unique_ptr<tracks::Reads> reads;
    std::uint64_t held_bytes;
  };

  /// `later_bytes` are the track's own.
  Matcher(const Survey& survey, const MappabilityOptions& options, std::span<const Region> parts,
          std::uint64_t later_bytes, Team& team)
      : survey_(survey), options_(options), parts_(parts), later_bytes_(later_bytes), team_(team) {}

  Found find() const {
    if (!follows_from_lengths(options_)) return by_search(reads::count_reads);
    Found found = find_exact();
    survey_.exact_->is_first = false;
    return found;
  }

 private:
  Found find_exact() const {
    if (survey_.exact_->is_first && !survey_.is_matched()) {
      Found found = by_search(reads::count_reads_if_quick);
      return found.reads ? std::move(found) : by_lengths();
    }
    try {
      return by_lengths();
    } catch (const MemoryError&) {
      Found found = by_search(reads::count_reads_if_quick);  // It takes less memory.
      if (!found.reads) throw;
      return found;
    }
  }

  Found by_lengths() const {
    const auto lengths = survey_.match_exactly(later_bytes_);
    return {std::make_unique<tracks::Reads>(*lengths, options_.k, team_),
            survey_.held_bytes() + lengths->bytes()};
  }

  /// Has no reads only if `count` gives none.
  template <class Count>
  Found by_search(const Count& count) const {
    const genome::Assembly& assembly = survey_.assembly();
    const std::uint64_t held =
        survey_.held_bytes() + (survey_.is_matched() ? survey_.match_exactly(0)->bytes() : 0);
    const std::vector<Span> wanted = tracks::Reads::wanted(assembly, parts_, options_.k);
    Budget budget(survey_.resources_.memory, held);
    budget.expect(answer_bytes(assembly) + later_bytes_ + survey_.writer_bytes_);
    static_assert(most_mismatches <= reads::most_mismatches);
    const reads::Question question{options_.k, options_.mismatches,
                                   !tracks::definition(options_).needs_counts, wanted};
    std::optional<reads::ReadCounts> counts = count(assembly.letters(), strands_of(survey_.search_),
                                                    question, survey_.resources_, budget);
    if (!counts) return {};
    const std::uint64_t bytes = held + counts->bytes();
    return {std::make_unique<tracks::Reads>(assembly, question, std::move(*counts), team_), bytes};
  }

  const Survey& survey_;
  const MappabilityOptions& options_;
  std::span<const Region> parts_;
  std::uint64_t later_bytes_;
  Team& team_;
};

TrackStream Survey::mappability(const MappabilityOptions& options) const {
  check(options);
  const tracks::Definition& definition = tracks::definition(options);
  const std::uint64_t own_bytes =
      tracks::Reads::bytes(assembly()) + tracks::Signal::bytes(assembly(), options.bin);
  const Resources finishing = after_matching(resources_);
  Team team(finishing);
  std::vector<Region> parts = selection_->in_whole_bins(options.bin);
  auto [reads, held] = Matcher(*this, options, parts, own_bytes, team).find();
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
