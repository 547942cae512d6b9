#include "reads/group_solver.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace bearings::reads {
namespace {

/// The weights in one table then fit in 32 bits.
constexpr std::size_t most_copies = 1U << 31;

}  // namespace

GroupSolver::GroupSolver(const Text& text, const Question& question, const Tuning& tuning,
                         std::uint64_t most_rows, Tally* tally, PositionSet& repeated, Isa isa)
    : text_(text),
      tags_(text, tuning),
      k_(question.k),
      most_rows_(std::max<std::uint64_t>(most_rows, 2)),
      tally_(tally),
      repeated_(repeated),
      isa_(isa),
      table_(text),
      matcher_(text, question, tuning, isa) {}

inline GroupSolver::Copy GroupSolver::copy_at(const Meeting& meeting, std::uint64_t word) const {
  const std::int64_t window = meeting.layout->window;
  const std::uint64_t place = tags_.place(word, meeting.side);
  const std::uint64_t first = place - meeting.layout->before_seed;
  const Span stretch = text_.stretch_at(place);
  const auto begin = static_cast<std::int64_t>(stretch.begin - first);
  const auto end = static_cast<std::int64_t>(stretch.end - k_ + 1 - first);
  std::uint32_t whole = (1U << window) - 1;
  if (begin > 0 || end < window) [[unlikely]] {
    whole = ((1U << std::clamp<std::int64_t>(end, 0, window)) - 1) &
            ~0U << std::clamp<std::int64_t>(begin, 0, window);
  }
  std::uint32_t asked = whole & ~0U << (window - tags_.reach(word, meeting.side));
  if (tally_ == nullptr)
    asked &= ~static_cast<std::uint32_t>(repeated_.from(asked != 0 ? first : 0));
  return {first, whole, asked, 0, 0};
}

/// The copies in a `batch` of the words that have a read for their role.
template <class Cpu>
BEARINGS_KERNEL inline std::span<GroupSolver::Copy> GroupSolver::find_rows(
    const Meeting& meeting, std::span<const std::uint64_t> words, Span batch, Role role,
    WorkMeter& meter) {
  meter.add(batch.size() * (16 + k_ / 64), 0);
  std::size_t size = 0;
  for (std::uint64_t i = batch.begin; i < batch.end; ++i) {
    Copy copy = copy_at(meeting, words[i]);
    __builtin_prefetch(text_.word_of(copy.first));
    copy.seed = static_cast<std::uint32_t>(i);
    batch_[size] = copy;
    size += (role == asks ? copy.asked : copy.whole) != 0 ? 1 : 0;
  }
  const std::span copies(batch_.data(), size);
  meeting.layout->size == 1 ? table_.find<Cpu, 1>(copies) : table_.find<Cpu, 0>(copies);
  return copies;
}

/// Takes words until the table has `most_rows`, and returns their number.
template <class Cpu>
BEARINGS_KERNEL inline std::size_t GroupSolver::add_rows(const Meeting& meeting,
                                                         std::span<const std::uint64_t> words,
                                                         Role role, std::uint64_t most_rows,
                                                         WorkMeter& meter) {
  const std::size_t size = std::min(words.size(), most_copies);
  Span batch{0, 0};
  for (; batch.begin < size && table_.size() < most_rows; batch.begin = batch.end) {
    batch.end +=
        std::min<std::uint64_t>({size - batch.begin, most_rows - table_.size(), batch_.size()});
    const bool keeps = role != counts && batch.begin == seeds_kept_ &&
                       asker_count_ + batch.size() < askers_.size();
    Copy* kept = askers_.data() + asker_count_;
    for (const Copy& copy : find_rows<Cpu>(meeting, words, batch, role, meter)) {
      table_[copy.row].weight += role == asks ? 0 : 1;
      table_[copy.row].asked |= role == counts ? 0 : copy.asked;
      *kept = copy;
      kept += keeps && copy.asked != 0 ? 1 : 0;
    }
    asker_count_ = kept - askers_.data();
    if (keeps) seeds_kept_ = batch.end;
  }
  return batch.end;
}

/// A read's copies are counted with its first block, on which they agree.
inline void GroupSolver::record(const Meeting& meeting, const Copy& asker, bool is_counted) {
  const RowTable::Row& row = table_[asker.row];
  const std::uint32_t copies = row.weight - (is_counted ? 1 : 0);
  if (tally_ == nullptr) {
    const std::uint32_t found = asker.asked & (copies > 0 ? ~0U : row.found);
    if (found != 0) queue({asker.first, found}, repeated_.address_of(asker.first));
    return;
  }
  const std::uint32_t from_copies = meeting.layout->block == 0 ? copies : 0;
  for (std::uint32_t reads = asker.asked & (from_copies > 0 ? ~0U : row.found); reads != 0;
       reads &= reads - 1) {
    const unsigned read = std::countr_zero(reads);
    const std::uint32_t amount =
        from_copies + ((row.found >> read & 1) != 0 ? table_.matches(asker.row)[read] : 0);
    assert(asker.first + read < text_.input_size());
    if (amount > 0) queue({asker.first + read, amount}, tally_->address_of(asker.first + read));
  }
}

inline void GroupSolver::queue(Finding finding, const void* address) {
  __builtin_prefetch(address, 1);
  findings_[finding_count_++] = finding;
  if (finding_count_ == findings_.size()) flush();
}

void GroupSolver::flush() {
  for (const Finding& finding : std::span(findings_.data(), std::exchange(finding_count_, 0))) {
    tally_ != nullptr ? tally_->add(finding.position, finding.value)
                      : repeated_.add(finding.position, finding.value);
  }
}

template <class Cpu>
BEARINGS_KERNEL inline void GroupSolver::record_all(const Meeting& meeting,
                                                    std::span<const std::uint64_t> askers,
                                                    std::span<const std::uint64_t> counted,
                                                    WorkMeter& meter) {
  const auto record_each = [&](std::span<const Copy> copies) {
    for (const Copy& copy : copies) {
      record(meeting, copy,
             static_cast<std::size_t>(&askers[copy.seed] - counted.data()) < counted.size());
    }
  };
  record_each({askers_.data(), asker_count_});
  for (std::uint64_t first = seeds_kept_; first < askers.size(); first += batch_.size()) {
    record_each(find_rows<Cpu>(
        meeting, askers, {first, std::min(askers.size(), first + batch_.size())}, asks, meter));
  }
}

/// Where the rows do not fit in one table, some askers fill half of it, and the others take turns
/// in the rest.
void GroupSolver::solve(const Meeting& meeting, WorkMeter& meter) {
  run_with(isa_, [&]<class Cpu>(Cpu) BEARINGS_KERNEL {
    const auto is_asking = [&](std::uint64_t word) {
      return tags_.reach(word, meeting.side) != 0 && copy_at(meeting, word).asked != 0;
    };
    if (tally_ == nullptr && std::ranges::none_of(meeting.askers, is_asking))
      return meter.add(meeting.askers.size(), meeting.share);
    bool at_once = meeting.askers.data() == meeting.others.data();
    const std::size_t seeds = meeting.askers.size() + (at_once ? 0 : meeting.others.size());
    const double share_of_pair = meeting.share / (static_cast<double>(meeting.askers.size()) *
                                                  static_cast<double>(meeting.others.size()));
    const std::size_t room = std::min<std::uint64_t>(most_rows_, seeds);
    if (room >= askers_.size()) askers_.resize(room + 1024);

    std::span<const std::uint64_t> askers = meeting.askers;
    std::span<const std::uint64_t> others = meeting.others;
    for (std::size_t asking = 0; !askers.empty();) {
      table_.reset(*meeting.layout, room);
      asker_count_ = seeds_kept_ = 0;
      const bool is_first_turn = others.size() == meeting.others.size();
      asking = add_rows<Cpu>(meeting, is_first_turn ? askers : askers.first(asking),
                             at_once ? both : asks,
                             at_once || !is_first_turn ? room : (room + 1) / 2, meter);
      if (at_once && asking < askers.size()) {
        at_once = false;
        continue;
      }
      const auto counted = at_once || table_.size() == 0
                               ? others
                               : others.first(add_rows<Cpu>(meeting, others, counts, room, meter));
      matcher_.match(
          table_, meter,
          share_of_pair * static_cast<double>(asking) * static_cast<double>(counted.size()));
      record_all<Cpu>(meeting, askers.first(asking), counted, meter);
      others = others.subspan(counted.size());
      if (others.empty()) {
        askers = askers.subspan(asking);
        others = meeting.others;
      }
    }
  });
}

}  // namespace bearings::reads
