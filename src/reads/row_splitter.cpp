#include "reads/row_splitter.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace bearings::reads {
namespace {

constexpr std::size_t sampled_pairs = 64;

/// If a read has many matches, it has one among this many rows.
constexpr std::size_t first_glance = 128;

}  // namespace

RowSplitter::RowSplitter(const Question& question, const Tuning& tuning, Isa isa)
    : comparer_(question.uniqueness_only, isa),
      uniqueness_only_(question.uniqueness_only),
      split_cost_(tuning.split_cost),
      lanes_(isa == Isa::avx512 ? 16
             : isa == Isa::avx2 ? 6
                                : 2) {}

void RowSplitter::match(RowTable& table, WorkMeter& meter, double share) {
  table_ = &table;
  meter_ = &meter;
  rule_.same = table.layout().own;
  rule_.differ = table.layout().earlier;
  if (table.size() > rows_.size()) {
    for (auto* column : {&rows_, &askers_, &moved_}) column->resize(table.size() + 1024);
  }
  const Rows rows(rows_.data(), table.size());
  std::ranges::iota(rows, 0);
  if (uniqueness_only_ && rows.size() > 4 * first_glance) {
    comparer_.compare(table, rows, rows.first(first_glance), rule_, meter, 0);
  }
  rule_.same == ColumnMask{} ? match(rows, share) : split_by(table.layout().own, rows, share);
}

void RowSplitter::match(Rows rows, double share) {  // NOLINT(misc-no-recursion)
  std::size_t askers = 0;
  for (const std::uint32_t row : rows) {
    askers_[askers] = row;
    askers += (*table_)[row].asked != 0 ? 1 : 0;
  }
  if (askers == 0) return meter_->add(rows.size(), share);
  const std::vector<ColumnMask> parts = choose_parts(rows, askers);
  if (parts.empty())
    return comparer_.compare(*table_, {askers_.data(), askers}, rows, rule_, *meter_, share);

  // A pair belongs to the first part on which it agrees.
  const ColumnMask same = rule_.same;
  for (const ColumnMask& part : parts) {
    std::ranges::transform(same, part, rule_.same.begin(), std::bit_or());
    split_by(part, rows, share / static_cast<double>(parts.size()));
    rule_.differ.push_back(part);
  }
  rule_.same = same;
  rule_.differ.resize(rule_.differ.size() - parts.size());
}

/// Pieces that are smaller than a vector would spare nothing.
std::size_t RowSplitter::pieces_for(Rows rows) const {
  return std::bit_floor(rows.size() / static_cast<std::size_t>(1 + split_cost_ / 2) | 2);
}

/// None if comparing all pairs is cheaper. A sample of pairs tells how many the parts would spare.
std::vector<ColumnMask> RowSplitter::choose_parts(Rows rows, std::size_t askers) const {
  const RowLayout& layout = table_->layout();
  const std::size_t count = layout.mismatches + 1;
  const double comparing = static_cast<double>(askers) / lanes_;  // Both are for each row.
  const double splitting = static_cast<double>(count) * split_cost_;
  if (comparing <= splitting || rows.size() < 2) return {};

  const auto sampled = [&](std::size_t i) {
    return table_->words(rows[((i + 1) * 0x9E3779B97F4A7C15 >> 32) * rows.size() >> 32]);
  };
  ColumnMask varying{};
  const Planes* const model = table_->words(rows[0]);
  for (const std::uint32_t row : rows) {
    const Planes* const words = table_->words(row);
    for (std::size_t word = 0; word < layout.size; ++word)
      varying[word] |= words[word].mismatches(model[word]);
  }
  // Dealing the columns in turn gives each part some of every stretch.
  std::vector<ColumnMask> parts(count);
  std::size_t dealt = 0;
  for (std::size_t word = 0; word < layout.size; ++word) {
    for (std::uint32_t free = varying[word] & layout.core[word] & ~rule_.same[word]; free != 0;
         free &= free - 1) {
      parts[dealt++ % count][word] |= free & -free;
    }
  }
  if (dealt < count) return {};
  // The comparisons that are left, for each that there was.
  double repeated = static_cast<double>(count) / static_cast<double>(pieces_for(rows));
  for (std::size_t i = 0; i < sampled_pairs; ++i) {
    const Planes* const a = sampled(2 * i);
    const Planes* const b = sampled(2 * i + 1);
    for (const ColumnMask& part : parts) {
      std::uint32_t any = 0;
      for (std::size_t word = 0; word < layout.size; ++word)
        any |= a[word].mismatches(b[word]) & part[word];
      repeated += any == 0 ? 1.0 / sampled_pairs : 0;
    }
  }
  if (splitting + repeated * comparing > 0.9 * comparing) parts.clear();
  return parts;
}

/// Sorts `rows` by a hash of the part, and matches those with one hash. The rule keeps out pairs
/// that share only the hash.
void RowSplitter::split_by(const ColumnMask& part, Rows rows,
                           double share) {  // NOLINT(misc-no-recursion)
  std::vector<std::uint32_t> ends(pieces_for(rows));
  const int shift = 64 - std::countr_zero(ends.size());
  for (std::size_t i = 0; i < rows.size(); ++i)
    ++ends[askers_[i] = static_cast<std::uint32_t>(table_->hash(rows[i], part) >> shift)];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  for (std::size_t i = 0; i < rows.size(); ++i) moved_[ends[askers_[i]]++] = rows[i];
  std::copy_n(moved_.data(), rows.size(), rows.begin());

  const double share_of_row = share / static_cast<double>(rows.size());
  std::uint32_t begin = 0;
  for (const std::uint32_t end : ends) {
    const Rows piece = rows.subspan(begin, end - begin);
    begin = end;
    const double share_of_piece = share_of_row * static_cast<double>(piece.size());
    piece.size() > 1 ? match(piece, share_of_piece) : meter_->add(4, share_of_piece);
  }
}

}  // namespace bearings::reads
