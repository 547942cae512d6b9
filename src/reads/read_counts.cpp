#include "reads/read_counts.hpp"

#include <algorithm>
#include <array>
#include <bearings/error.hpp>
#include <bit>
#include <cassert>

#include "reads/seed_search.hpp"

namespace bearings::reads {
namespace {

constexpr std::uint64_t letters_per_thread = 1 << 12;

/// Tables of a fixed size, and the unused ends of huge pages.
constexpr std::uint64_t small_tables = 12 << 20;

ReadCounts count(const Letters& letters, Strands strands, const Question& question,
                 const Resources& resources, Budget& budget, bool gives_up) {
  Team team(resources, letters.size() / letters_per_thread);
  Tuning tuning = choose_tuning(question, letters.size() * strand_count(strands), letters.size());
  tuning.gives_up = gives_up;
  return {letters, strands, question, tuning, team, budget};
}

}  // namespace

ReadCounts::ReadCounts(const Letters& letters, Strands strands, const Question& question,
                       const Tuning& tuning, Team& team, Budget& budget)
    : size_(letters.input_size()), isa_(team.isa()) {
  assert(question.mismatches < question.k && question.mismatches <= most_mismatches);
  if (size_ == 0) return;
  if (!tuning.by_table) {
    search(letters, strands, question, tuning, team, budget);
    return;
  }
  text_bytes_ = Text::bytes_for(letters, Strands::forward);
  budget.require(AllReadsTable::bytes_for(question) + text_bytes_);
  table_ = std::make_unique<AllReadsTable>(letters, strands, question, team);
}

/// The memory for large counts is known only as they come. So a refusal names an amount that allows
/// for the most, and the search takes more than it must only where that leaves room for them.
void ReadCounts::search(const Letters& letters, Strands strands, const Question& question,
                        const Tuning& tuning, Team& team, Budget& budget) {
  const std::uint64_t size = letters.size();
  const std::uint64_t kept =
      Text::bytes_for(letters, strands) + SeedWords::bytes_for(size, tuning) +
      std::min(small_tables, 64 * size) +
      (question.uniqueness_only ? PositionSet::bytes_for(size_) : Tally::least_bytes(size_));
  const std::uint64_t large_counts =
      question.uniqueness_only ? 0 : Tally::most_extra_bytes(size_, size * strand_count(strands));
  // The tables of rows and a pass of the sort share this, and take only what their groups need.
  // That is much of `best_work` only where most of a genome is one repeat. A group that no table
  // holds takes quadratic time, so the tables may grow large, unless the search can give up.
  const std::uint64_t least_work = 3 * size / 8 + (3 << 20);
  const std::uint64_t roomy_tables = tuning.gives_up
                                         ? std::uint64_t{std::max(team.threads(), 2U)} << 24
                                         : std::uint64_t{team.threads()} << 28;
  const std::uint64_t best_work = std::max(10 * size, 3 * roomy_tables);
  const std::uint64_t enough = kept + least_work + large_counts;
  budget.require(kept + least_work, enough);
  const std::uint64_t room = std::max(budget.room_for(kept + large_counts + best_work), enough);
  const std::uint64_t work = room - kept - large_counts;

  if (question.uniqueness_only) {
    repeated_ = PositionSet(size_);
  } else {
    tally_ = std::make_unique<Tally>(
        size_, [=, &budget](std::uint64_t bytes) { budget.require(kept + work + bytes, enough); });
  }
  if (question.wanted.empty() || question.k > size) return;
  const Text text(letters, strands, team);
  const std::uint64_t table_bytes = std::min(work / 3, std::max(3 * size / 2, roomy_tables));
  SeedSearch(text, question, tuning, team, tally_.get(), repeated_)
      .run(work - table_bytes, table_bytes);
}

void ReadCounts::read(std::uint64_t first, std::span<std::uint64_t> counts) const {
  assert(counts.empty() || (first + counts.size() <= size_ && !repeated_.exists()));
  if (table_) table_->read(first, counts);
  if (tally_) tally_->read(first, counts, isa_);
}

std::uint64_t ReadCounts::repeated(std::uint64_t first) const {
  if (first >= size_) return 0;
  if (repeated_.exists()) return repeated_.from(first);
  std::array<std::uint64_t, 64> counts{};
  read(first, {counts.data(), std::min<std::uint64_t>(counts.size(), size_ - first)});
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) bits |= (counts[i] > 1 ? 1ULL : 0) << i;
  return bits;
}

std::uint64_t ReadCounts::bytes() const {
  if (table_) return table_->bytes() + text_bytes_;
  return tally_ ? tally_->bytes() : PositionSet::bytes_for(size_);
}

ReadCounts count_reads(const Letters& letters, Strands strands, const Question& question,
                       const Resources& resources, Budget& budget) {
  return count(letters, strands, question, resources, budget, /*gives_up=*/false);
}

std::optional<ReadCounts> count_reads_if_quick(const Letters& letters, Strands strands,
                                               const Question& question, const Resources& resources,
                                               Budget& budget) try {
  // Shorter reads often recur, and longer ones take time in proportion.
  const unsigned shortest = std::bit_width(letters.size() * strand_count(strands)) / 2 + 8;
  constexpr unsigned longest = 1000;
  if (question.k < shortest || question.k > longest || letters.size() == 0) return std::nullopt;
  return count(letters, strands, question, resources, budget, /*gives_up=*/true);
} catch (const TooRepetitive&) {
  return std::nullopt;
} catch (const MemoryError&) {
  return std::nullopt;
}

}  // namespace bearings::reads
