#pragma once

#include <array>
#include <bearings/genome.hpp>
#include <bearings/resources.hpp>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace bearings {

namespace tracks {
class Selection;
class UniqueLengths;
}  // namespace tracks

/// Figures that count each base of the regions once, whatever the track and its bins.
struct Summary {
  struct Reads {
    std::uint32_t k;
    unsigned mismatches;
    std::uint64_t unique_starts;
    std::uint64_t covered_bases;  ///< By some unique read: the effective genome size.
  };

  std::uint64_t records = 0;
  std::uint64_t bases = 0;  ///< Barriers included.
  std::uint64_t barriers = 0;
  std::vector<Reads> reads{};
};

std::string to_json(const Summary& summary);

/// The read lengths that a genome is summed up by.
inline constexpr std::array<std::uint32_t, 6> common_read_lengths = {24, 36, 50, 100, 150, 250};

/// How much of a genome is unique under exact matching.
struct Census {
  std::uint64_t never_unique = 0;  ///< Letters where no unique substring starts.
  std::uint32_t longest = 0;       ///< Of the shortest unique substrings.

  /// For each read length asked about, the share of the letters where a unique read starts.
  std::map<std::uint32_t, double> shares{};
};

/// The narrowest type that suits a track: lengths, counts, shares and the means of counts.
enum class ValueType : std::uint8_t { uint32, uint64, float32, float64 };

/// One track, computed in linear time as it is read. It keeps its genome and its share of the work
/// alive. Copies share them, and threads may read it at once. `TrackOutput` writes it.
///
/// T is std::uint32_t, std::uint64_t, float or double. A whole type drops any fraction.
class TrackStream {
 public:
  /// What it covers, in the genome's order: every record, or the joined regions in whole bins.
  std::span<const Region> parts() const;

  /// The number of values in a part: one for each bin.
  std::uint32_t size(std::size_t part) const;
  ValueType value_type() const;

  /// Fills `values` from value `first` of a part on. Throws std::out_of_range if they leave it.
  template <class T>
  void read(std::size_t part, std::uint32_t first, std::span<T> values) const;

  /// All values, indexed by part. They lie outside `Resources::memory`.
  template <class T>
  Track<T> collect() const;

  /// The mean over each region as it was given, or over each record. NaN for an empty one.
  std::vector<double> means() const;

  /// With one entry in `reads`, or for lengths with one for each of `common_read_lengths`.
  Summary summary() const;

  struct State;
  const State& state() const { return *state_; }  ///< For the library's writers.

 private:
  friend class Survey;
  explicit TrackStream(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

/// Questions about one genome. Making it costs nothing: a question does the matching that it needs,
/// and throws MemoryError before the main work if `resources.memory` is too little. The exact
/// matching that serves every length is done at most once, and copies share it. Threads may ask at
/// once.
///
/// `resources.progress` goes from 0 to 1 in each long call, on the survey or on its tracks.
class Survey {
 public:
  explicit Survey(const Genome& genome, Search search = Search::both_strands,
                  const Resources& resources = {});

  /// A copy that reports on `regions` only. Values are what they would be without regions. Throws
  /// InputError if one leaves its record.
  Survey within(Regions regions) const;

  /// As `Uniqueness::lengths`.
  TrackStream lengths(LengthRange range = {}) const;

  /// With mismatches, and for counts, each call matches anew, and pays only for the regions. So may
  /// the first other call, where that is faster than the exact matching that later ones share.
  TrackStream mappability(const MappabilityOptions& options) const;

  /// Names questions to come, so that several can share the exact matching from the first.
  void expect(const std::vector<MappabilityOptions>& tracks) const;

  /// The figures that need no matching.
  Summary summary() const;

  /// `read_lengths` are at least 1, in any order.
  Census census(std::vector<std::uint32_t> read_lengths) const;

  /// Whether exact matching is done, so that the lengths and the census are quick.
  bool is_matched() const;

 private:
  friend class TrackOutput;
  friend class Uniqueness;
  struct Exact;
  class Matcher;

  const genome::Assembly& assembly() const { return *genome_.assembly_; }
  std::uint64_t held_bytes() const;
  std::shared_ptr<const tracks::UniqueLengths> match_exactly(std::uint64_t later_bytes) const;

  Genome genome_;
  Search search_;
  Resources resources_;
  std::shared_ptr<const tracks::Selection> selection_;
  std::shared_ptr<Exact> exact_;
  std::uint64_t writer_bytes_ = 0;   // Needed after matching.
  std::uint64_t earlier_bytes_ = 0;  // Kept by the writer from one matching to the next.
};

}  // namespace bearings
