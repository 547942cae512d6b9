#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "reads/row_matcher.hpp"
#include "reads/seed_tags.hpp"
#include "reads/tally.hpp"
#include "text/position_set.hpp"

namespace bearings::reads {

/// The reads that have the seeds of `askers` in one block meet those that have the seeds of
/// `others` there. All the seeds are equal, and the two lists are the same or have none in common.
struct Meeting {
  std::span<const std::uint64_t> askers;
  std::span<const std::uint64_t> others;
  const RowLayout* layout;
  unsigned side;  ///< As in SeedTags.
  double share;   ///< Of the whole computation.
};

/// Holds meetings, and records what each read finds: in `tally`, or without one in `repeated`.
/// One for each thread.
class GroupSolver {
 public:
  /// Its table has at most `most_rows`.
  GroupSolver(const Text& text, const Question& question, const Tuning& tuning,
              std::uint64_t most_rows, Tally* tally, PositionSet& repeated, Isa isa);

  /// The memory for each of those rows.
  static std::uint64_t row_bytes(const RowLayout& layout) {
    return RowTable::row_bytes(layout) + RowMatcher::row_bytes(layout) + sizeof(Copy);
  }

  void solve(const Meeting& meeting, WorkMeter& meter);

  /// Records all that is still waiting.
  void flush();

 private:
  /// The row around one seed, with masks as in the table.
  struct Copy {
    std::uint64_t first;
    std::uint32_t whole;
    std::uint32_t asked;
    std::uint32_t row;
    std::uint32_t seed;  // Its index in a list of words.
  };

  /// What the seeds of a list do in a table.
  enum Role : std::uint8_t { asks = 1, counts = 2, both = 3 };

  struct Finding {
    std::uint64_t position;
    std::uint32_t value;  // An amount for the tally, or bits for the set.
  };

  Copy copy_at(const Meeting& meeting, std::uint64_t word) const;
  template <class Cpu>
  std::span<Copy> find_rows(const Meeting& meeting, std::span<const std::uint64_t> words,
                            Span batch, Role role, WorkMeter& meter);
  template <class Cpu>
  std::size_t add_rows(const Meeting& meeting, std::span<const std::uint64_t> words, Role role,
                       std::uint64_t most_rows, WorkMeter& meter);
  template <class Cpu>
  void record_all(const Meeting& meeting, std::span<const std::uint64_t> askers,
                  std::span<const std::uint64_t> counted, WorkMeter& meter);
  void record(const Meeting& meeting, const Copy& asker, bool is_counted);
  void queue(Finding finding, const void* address);

  const Text& text_;
  SeedTags tags_;
  std::uint64_t k_;
  std::uint64_t most_rows_;
  Tally* tally_;
  PositionSet& repeated_;
  Isa isa_;
  RowTable table_;
  RowMatcher matcher_;
  std::array<Copy, RowTable::batch_size> batch_{};
  Column<Copy> askers_;  // The first ones of a table. The rows of the others are found again.
  std::size_t asker_count_ = 0;
  std::size_t seeds_kept_ = 0;  // The seeds that those are from.

  // Findings wait here, so that their cache misses overlap.
  std::array<Finding, 256> findings_{};
  std::size_t finding_count_ = 0;
};

}  // namespace bearings::reads
