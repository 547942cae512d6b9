#include "reads/row_matcher.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace bearings::reads {
namespace {

/// From this many rows on, each equal core hints at many near ones.
constexpr std::uint32_t large_table = 2048;

}  // namespace

RowMatcher::RowMatcher(const Text& text, const Question& question, const Tuning& tuning, Isa isa)
    : question_(question),
      tuning_(tuning),
      isa_(isa),
      splitter_(question, tuning, isa),
      reads_(text) {}

void RowMatcher::match(RowTable& table, WorkMeter& meter, double share) {
  const RowLayout& layout = table.layout();
  if (layout.window == 1 || !has_many_equal_cores(table)) return split(table, meter, share);
  std::uint32_t asked = 0;
  for (std::uint32_t row = 0; row < table.size(); ++row) asked |= table[row].asked;
  if (asked == 0) return meter.add(0, share);
  for (std::uint32_t left = asked; left != 0; left &= left - 1) {
    const unsigned read = std::countr_zero(left);
    const RowLayout alone(question_, tuning_, layout.block, {read, read + 1});
    reads_.reset(alone, table.size());
    merge_read(table, read);
    meter.add(std::uint64_t{table.size()} * 16, 0);
    split(reads_, meter, share / std::popcount(asked));
    hand_back(table, read);
  }
}

void RowMatcher::split(RowTable& table, WorkMeter& meter, double share) {
  const bool copies_are_all = question_.mismatches == 0 && table.layout().window == 1;
  if (table.size() < 2 || copies_are_all) return meter.add(0, share);
  for (std::uint32_t row = 0; question_.uniqueness_only && row < table.size(); ++row) {
    if (table[row].weight > 1) table[row].asked = 0;
  }
  splitter_.match(table, meter, share);
}

/// Cores are told apart by a hash, since a wrong guess costs only time.
bool RowMatcher::has_many_equal_cores(const RowTable& table) {
  const std::uint32_t rows = table.size();
  if (rows < std::max(2 * tuning_.crowded_core, 2U)) return false;
  const RowLayout& layout = table.layout();
  if (rows > merged_into_.size()) merged_into_.resize(rows + 1024);
  std::fill_n(merged_into_.data(), rows, 0);
  std::uint64_t pairs = 0;
  for (std::uint32_t row = 0; row < rows; ++row)
    pairs += merged_into_[(table.hash(row, layout.core) >> 32) * rows >> 32]++;
  return 2 * pairs * (rows >= large_table ? 4 : 1) >= std::uint64_t{tuning_.crowded_core} * rows;
}

void RowMatcher::merge_read(RowTable& table, unsigned read) {
  struct Copy {
    std::uint64_t first;
    std::uint32_t whole;
    std::uint32_t row;
    std::uint32_t source;
  };
  run_with(isa_, [&]<class Cpu>(Cpu) BEARINGS_KERNEL {
    std::array<Copy, RowTable::batch_size> batch;
    for (std::uint32_t row = 0; row < table.size();) {
      std::size_t size = 0;
      for (; row < table.size() && size < batch.size(); ++row) {
        batch[size] = {table[row].first + read, 1, 0, row};
        size += table[row].whole >> read & 1;
        __builtin_prefetch(table.text().word_of(table[row].first + read));
      }
      reads_.find<Cpu, 0>(std::span(batch.data(), size));
      for (const Copy& copy : std::span(batch.data(), size)) {
        merged_into_[copy.source] = copy.row;
        reads_[copy.row].weight += table[copy.source].weight;
        reads_[copy.row].asked |= table[copy.source].asked >> read & 1;
      }
    }
  });
}

/// Equal reads agree on the first block, so they are counted with that.
void RowMatcher::hand_back(RowTable& table, unsigned read) {
  const bool equals_count = question_.uniqueness_only || table.layout().block == 0;
  for (std::uint32_t row = 0; row < table.size(); ++row) {
    if ((table[row].asked >> read & 1) == 0) continue;
    const std::uint32_t merged = merged_into_[row];
    std::uint32_t matches = equals_count ? reads_[merged].weight - table[row].weight : 0;
    if (reads_[merged].found != 0)
      matches += question_.uniqueness_only ? 1 : *reads_.matches(merged);
    table.matches(row)[read] = matches;
    table[row].found |= std::uint32_t{matches > 0} << read;
  }
}

}  // namespace bearings::reads
