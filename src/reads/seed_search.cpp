#include "reads/seed_search.hpp"

#include <algorithm>

namespace bearings::reads {
namespace {

// Where seeds are short, nearly all the time goes into solving, and an estimate matters most.
constexpr double share_of_dealing = 0.006;

/// Of choosing the seeds, and again of counting them. None if another engine may start afresh.
double share_of_preparing(const Tuning& tuning) { return tuning.gives_up ? 0 : 0.002; }

/// Beyond this many words, scanning the seeds a few times costs less than touching new memory.
constexpr std::uint64_t one_pass = 1 << 19;

/// The meetings of a larger group are shared out among the threads.
constexpr std::size_t largest_own_group = 1 << 13;

template <class IsChosen>
std::span<std::uint64_t> move_to_front(std::span<std::uint64_t> words, const IsChosen& is_chosen) {
  return {words.begin(), std::partition(words.begin(), words.end(), is_chosen)};
}

}  // namespace

SeedSearch::SeedSearch(const Text& text, const Question& question, const Tuning& tuning, Team& team,
                       Tally* tally, PositionSet& repeated)
    : text_(text),
      question_(question),
      tuning_(tuning),
      team_(team),
      tally_(tally),
      repeated_(repeated),
      tags_(text, tuning),
      seeds_(text, question, tuning, team, share_of_preparing(tuning)),
      bucket_bits_(sort::BucketSort::bucket_bits(seeds_.count(), tuning.bucket_size)),
      sides_(static_cast<unsigned>(text.size() / text.strand_size())) {
  for (unsigned block = 0; block <= question.mismatches; ++block)
    layouts_.emplace_back(question, tuning, block, Span{0, tuning.window});
}

void SeedSearch::run(std::uint64_t pass_bytes, std::uint64_t table_bytes) {
  const std::uint64_t most_rows = std::min(
      tuning_.most_rows, table_bytes / team_.threads() / GroupSolver::row_bytes(layouts_[0]));
  workers_.reserve(team_.threads());
  for (unsigned worker = 0; worker < team_.threads(); ++worker) {
    workers_.push_back({{text_, question_, tuning_, team_.isa()},
                        {text_, question_, tuning_, most_rows, tally_, repeated_, team_.isa()},
                        {team_, worker}});
  }
  const Span positions{0, text_.strand_size()};
  sort::BucketSort sorter(*this, {&positions, 1}, bucket_bits_, team_, share_of_preparing(tuning_));
  if (tuning_.gives_up && !is_quick(sorter, std::min(4 * most_rows, pass_bytes / 8)))
    throw TooRepetitive();
  const double share_of_solving = 1 - share_of_dealing - 2 * share_of_preparing(tuning_);
  share_of_word_ =
      share_of_solving / static_cast<double>(std::max<std::uint64_t>(sorter.words(), 1));
  const std::uint64_t passes = tuning_.window == 1 ? 6 : 3;
  const std::uint64_t pass_size =
      sorter.words() / passes + sorter.words() / 256;  // Buckets leave gaps.
  sorter.run(std::max(pass_size, one_pass), std::min(pass_bytes / 8, tuning_.largest_pass),
             tags_.bits(), share_of_dealing, 0);
  double unreported = 0;
  for (Worker& worker : workers_) {
    worker.solver.flush();
    unreported += worker.meter.unreported();
  }
  team_.poll(0, unreported);
}

/// A seed in a large group can cost as much as the longest repeats of 64 letters. A group that
/// takes many turns in a table or pass costs more.
bool SeedSearch::is_quick(const sort::BucketSort& sorter, std::uint64_t most_words) const {
  const std::uint64_t usual = largest_own_group + 4 * sorter.words() / sorter.sizes().size();
  std::uint64_t crowded = 0;
  for (const std::uint64_t size : sorter.sizes()) {
    if (size > most_words) return false;
    crowded += size > usual ? size : 0;
  }
  return crowded <= text_.size() / 64;
}

void SeedSearch::scan(std::span<const Span> positions, sort::Dealer& dealer) const {
  for (const Span& span : positions) seeds_.offer(span, bucket_bits_, dealer);
}

void SeedSearch::solve(const sort::Bucket& bucket, unsigned worker_index) {
  Worker& worker = workers_[worker_index];
  const double share_of_word = share_of_word_ * bucket.share_of_words;
  for (std::span<std::uint64_t> words = bucket.words; !words.empty();) {
    std::size_t dropped = words.size();
    const auto& groups = worker.sieve.sift(words);
    std::size_t prefetched = 0;
    for (std::size_t i = 0; i < groups.size(); ++i) {
      for (; prefetched < std::min(i + 4, groups.size()); ++prefetched)
        prefetch(groups[prefetched]);
      solve_group(groups[i], bucket, worker, share_of_word * static_cast<double>(groups[i].size()));
      dropped -= groups[i].size();
    }
    dropped -= words.size();
    worker.meter.add(4 * dropped, share_of_word * static_cast<double>(dropped));
  }
}

[[gnu::always_inline]] inline void SeedSearch::prefetch(
    std::span<const std::uint64_t> group) const {
  for (const std::uint64_t word : group.first(std::min<std::size_t>(group.size(), 16))) {
    for (unsigned side = 0; side < sides_; ++side) {
      const std::uint64_t* const letters = text_.word_of(tags_.place(word, side));
      __builtin_prefetch(letters - 1);
      __builtin_prefetch(letters + 3);
    }
    if (tally_ == nullptr)
      __builtin_prefetch(repeated_.address_of(std::min(tags_.position(word), text_.input_size())));
  }
}

/// The words have one hash, which is no proof that they have one seed.
void SeedSearch::solve_group(std::span<std::uint64_t> group, const sort::Bucket& bucket,
                             Worker& worker, double share) {
  const auto seed_of = [&](std::uint64_t word) {
    return text_.ahead(tags_.place(word, 0)) >> (64 - 2 * tuning_.seed);
  };
  const double share_of_word = share / static_cast<double>(group.size());
  while (!group.empty()) {
    const auto equal = move_to_front(
        group, [&, seed = seed_of(group[0])](std::uint64_t word) { return seed_of(word) == seed; });
    group = group.subspan(equal.size());
    const bool is_shared = equal.size() > largest_own_group;
    const double share_of_equal = share_of_word * static_cast<double>(equal.size());
    if (bucket.cut == 0) {
      meet(equal, equal, is_shared, worker, share_of_equal);
      continue;
    }
    const auto low =
        move_to_front(equal, [&](std::uint64_t word) { return tags_.position(word) < bucket.cut; });
    const auto high = equal.subspan(low.size());
    meet(low, high, is_shared, worker, share_of_equal / 2);
    meet(high, low, is_shared, worker, share_of_equal / 2);
    if (bucket.meet_below_cut) meet(low, low, is_shared, worker, 0);
    if (bucket.meet_from_cut) meet(high, high, is_shared, worker, 0);
  }
}

void SeedSearch::meet(std::span<const std::uint64_t> askers, std::span<const std::uint64_t> others,
                      bool is_shared, Worker& worker, double share) {
  for (unsigned side = 0; side < sides_; ++side) {
    const auto asks = [&](std::uint64_t word) { return tags_.reach(word, side) != 0; };
    const std::size_t blocks = others.empty() || std::ranges::none_of(askers, asks) ? 0
                               : layouts_.size() == 1 || agree_before(askers, others, side)
                                   ? 1
                                   : layouts_.size();
    if (blocks == 0) worker.meter.add(askers.size(), share / sides_);
    for (const RowLayout& layout : std::span(layouts_).first(blocks)) {
      const Meeting meeting{askers, others, &layout, side,
                            share / static_cast<double>(sides_ * blocks)};
      is_shared ? worker.shared_meetings.push_back(meeting)
                : worker.solver.solve(meeting, worker.meter);
    }
  }
}

/// Whether all have the same letters wherever the block before the seed's may be. Then that block
/// counts every pair, unless the seed's is the first. It is so in most groups of near copies.
bool SeedSearch::agree_before(std::span<const std::uint64_t> askers,
                              std::span<const std::uint64_t> others, unsigned side) const {
  const std::uint64_t length = layouts_[1].before_seed;
  const std::uint64_t model = tags_.place(askers[0], side);
  const auto agrees = [&](std::uint64_t word) {
    const std::uint64_t place = tags_.place(word, side);
    return std::min(place, model) >= length && text_.common_behind(place, model, length) == length;
  };
  return std::ranges::all_of(others, agrees) &&
         (askers.data() == others.data() || std::ranges::all_of(askers, agrees));
}

/// The largest meetings go first, so that the threads finish together.
void SeedSearch::finish_pass(std::uint64_t /*task_words*/) {
  std::vector<Meeting> meetings;
  for (Worker& worker : workers_) {
    meetings.append_range(worker.shared_meetings);
    worker.shared_meetings.clear();
  }
  std::ranges::stable_sort(meetings, std::greater(),
                           [](const Meeting& meeting) { return meeting.askers.size(); });
  team_.run(meetings.size(), 0, [&](std::size_t task, unsigned worker) {
    workers_[worker].solver.solve(meetings[task], workers_[worker].meter);
  });
}

}  // namespace bearings::reads
