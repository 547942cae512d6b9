#pragma once

#include <bearings/column.hpp>
#include <cstdint>

#include "reads/row_splitter.hpp"

namespace bearings::reads {

/// Finds the matches among the rows of a table. One for each thread.
///
/// In a satellite or a noisy run, many rows differ only in their flanks. No split parts those, and
/// most of their reads are equal. Such a table is matched a read at a time, so that those merge.
class RowMatcher {
 public:
  RowMatcher(const Text& text, const Question& question, const Tuning& tuning, Isa isa);

  /// The memory for each row of the table.
  static std::uint64_t row_bytes(const RowLayout& layout) {
    return RowSplitter::row_bytes + (layout.window > 1 ? RowTable::row_bytes(layout) : 0);
  }

  void match(RowTable& table, WorkMeter& meter, double share);

 private:
  void split(RowTable& table, WorkMeter& meter, double share);
  bool has_many_equal_cores(const RowTable& table);
  void merge_read(RowTable& table, unsigned read);
  void hand_back(RowTable& table, unsigned read);

  const Question& question_;
  const Tuning& tuning_;
  Isa isa_;
  RowSplitter splitter_;
  RowTable reads_;
  Column<std::uint32_t> merged_into_;  // By row, its place in `reads_`. Also counts of cores.
};

}  // namespace bearings::reads
