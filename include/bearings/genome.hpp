#pragma once

#include <array>
#include <bearings/resources.hpp>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bearings {

namespace genome {
class Assembly;
}  // namespace genome
class Survey;

/// Every length and coordinate fits in 32 bits.
inline constexpr std::uint32_t longest_record = std::numeric_limits<std::uint32_t>::max();

/// Longer reads would have shares that differ only past the eighth decimal.
inline constexpr std::uint32_t longest_read = 100'000'000;

inline constexpr unsigned most_mismatches = 10;

/// A record in memory. `bases` is what follows a FASTA header.
struct Sequence {
  std::string_view name;
  std::string_view bases;
};

/// FASTA files, then records in memory.
struct GenomeInput {
  std::vector<std::string> paths{};
  std::vector<Sequence> sequences{};
};

/// Bases of one record, from 0 and half open.
struct Region {
  std::uint32_t record;
  std::uint32_t begin;
  std::uint32_t end;
};

/// Regions in any order. They may overlap or be empty.
struct Regions {
  std::vector<Region> list{};

  /// If they come from a BED file, a line for each: its fields, with tabs between them.
  std::string rows{};
};

/// Named DNA records, at 2 bits a base. Copies share them.
///
/// Case is folded and U is T. N, the other IUPAC codes, gap signs and record ends are barriers.
/// A record holds under 2^32 bases, and all together at most 16 billion. Bad input, such as another
/// letter or a name given twice, throws InputError.
class Genome {
 public:
  /// Reads FASTA files, plain, gzip or bgzip. "-" is standard input. Progress is reported as 0.
  static Genome from_fasta(const std::vector<std::string>& paths, const Resources& resources = {});
  static Genome from_sequences(const std::vector<Sequence>& sequences);

  /// `against` also counts as a place to match, but has no records here, so its names may clash.
  static Genome read(const GenomeInput& input, const GenomeInput& against,
                     const Resources& resources = {});

  /// The number of records. They keep the order of the input.
  std::size_t size() const;
  std::string_view name(std::size_t record) const;
  std::uint32_t length(std::size_t record) const;

  /// Reads NAME or NAME:FIRST-LAST, from 1 and inclusive. Throws InputError if there is no such
  /// record, or if the region leaves it.
  Region region(std::string_view text) const;

  /// The same for the rows of a BED file, plain or gzip.
  Regions read_regions(const std::string& path, const Resources& resources = {}) const;

 private:
  friend class Survey;
  Genome() = default;

  std::shared_ptr<const genome::Assembly> assembly_;
};

/// The values of every record, end to end. Copies share them.
template <class T>
struct Track {
  std::shared_ptr<T> values;          ///< The first of `starts.back()` values.
  std::vector<std::uint64_t> starts;  ///< Where each record's values begin, and then their end.

  std::span<T> operator[](std::size_t record) const {
    return {values.get() + starts[record], values.get() + starts[record + 1]};
  }
};

/// Where another occurrence is looked for.
enum class Search { both_strands, forward_only };

struct LengthRange {
  /// A smaller length is raised to this, or becomes 0 if that would cross a barrier.
  std::uint32_t min = 1;
  /// A larger length becomes 0.
  std::uint32_t max = longest_record;
};

/// What a mappability track holds at a base. src/tracks/definitions.cpp has a function for each.
enum class TrackKind : std::uint8_t {
  single,  ///< 1 if some unique read covers it, else 0.
  multi,   ///< The share of the k reads over it that are unique.
  start,   ///< 1 if the read that starts there is unique, else 0.
  count,  ///< How many reads match the one that starts there, itself included, or 0 if none starts.
  inverse,  ///< 1 divided by that count, or 0.
};

/// In the order of TrackKind.
inline constexpr std::array track_names = {"single", "multi", "start", "count", "inverse"};

/// The kind with this name, in either case. Otherwise throws InputError, which blames `option`.
TrackKind track_named(std::string_view name, std::string_view option = "track");

struct MappabilityOptions {
  /// The read length, from 1 to `longest_read`.
  std::uint32_t k = 0;
  /// Short for `track = TrackKind::multi`.
  bool multi = false;
  /// Each value is the mean over this many bases, or over the rest of the record.
  std::uint32_t bin = 1;
  TrackKind track = TrackKind::single;
  /// Reads match if they differ in at most this many places. Below k, and at most 10.
  unsigned mismatches = 0;
};

/// Throw InputError for options out of range, as every function that takes them does. They let a
/// program fail before it reads a genome.
void check(const LengthRange& range);
void check(const MappabilityOptions& options);

/// Which substrings of a genome occur exactly once. Making it is the work, O(n log^2 n) at worst;
/// each question about exact matches then takes linear time. Threads may share it. `Survey` offers
/// the same tracks as streams.
class Uniqueness {
 public:
  /// `resources.memory` bounds the genome and the work, but not the tracks asked for later. Throws
  /// MemoryError if it is too little.
  explicit Uniqueness(const Genome& genome, Search search = Search::both_strands,
                      const Resources& resources = {});

  /// For each base, the length of the shortest substring that starts there, crosses no barrier and
  /// occurs exactly once, or 0 if there is none.
  Track<std::uint32_t> lengths(LengthRange range = {}) const;

  /// The same for one part of a record, from base `first` on. Throws std::out_of_range if the part
  /// leaves the record.
  void read_lengths(std::size_t record, std::uint32_t first, std::span<std::uint32_t> lengths,
                    LengthRange range = {}) const;

  /// The nearest float to each value.
  Track<float> mappability(const MappabilityOptions& options) const;

 private:
  std::shared_ptr<const Survey> survey_;
};

}  // namespace bearings
