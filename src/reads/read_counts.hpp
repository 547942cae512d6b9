#pragma once

#include <bearings/resources.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "base/budget.hpp"
#include "reads/all_reads_table.hpp"
#include "reads/question.hpp"
#include "reads/tally.hpp"
#include "reads/tuning.hpp"
#include "text/position_set.hpp"
#include "text/text.hpp"

namespace bearings::reads {

/// For each wanted read, the number of reads that differ from it in at most so many letters, itself
/// included; docs/engine.md explains how. Values are unspecified where no wanted read starts.
/// Threads may read it at once.
class ReadCounts {
 public:
  ReadCounts() = default;

  /// `budget` already holds the letters, which outlive the result. Throws MemoryError.
  ReadCounts(const Letters& letters, Strands strands, const Question& question,
             const Tuning& tuning, Team& team, Budget& budget);

  /// Not if only uniqueness was asked.
  void read(std::uint64_t first, std::span<std::uint64_t> counts) const;

  /// Bit i says whether the count at `first` + i is above 1.
  std::uint64_t repeated(std::uint64_t first) const;

  std::uint64_t bytes() const;

 private:
  void search(const Letters& letters, Strands strands, const Question& question,
              const Tuning& tuning, Team& team, Budget& budget);

  // One of these three holds the answers.
  std::unique_ptr<AllReadsTable> table_;
  std::uint64_t text_bytes_ = 0;  // Of the text that the table keeps.
  std::unique_ptr<Tally> tally_;
  PositionSet repeated_;

  std::uint64_t size_ = 0;
  Isa isa_ = Isa::portable;
};

/// The same under the tuning that suits the question.
ReadCounts count_reads(const Letters& letters, Strands strands, const Question& question,
                       const Resources& resources, Budget& budget);

/// The same for uniqueness without mismatches, which the longest repeats answer too. None if those
/// are likely to be faster, or if this does not fit in memory.
std::optional<ReadCounts> count_reads_if_quick(const Letters& letters, Strands strands,
                                               const Question& question, const Resources& resources,
                                               Budget& budget);

}  // namespace bearings::reads
