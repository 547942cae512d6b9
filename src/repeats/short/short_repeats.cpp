#include "repeats/short/short_repeats.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "repeats/forecast/foreseen_repeats.hpp"
#include "repeats/prefix_counts.hpp"
#include "repeats/short/bucket_solver.hpp"
#include "repeats/short/suffix_words.hpp"
#include "repeats/short/surprise_words.hpp"
#include "sort/bucket_sort.hpp"
#include "sort/run_in_batches.hpp"

namespace bearings::repeats {
namespace {

constexpr double share_of_counting = 0.04;
constexpr double share_of_dealing = 0.21;
constexpr double share_of_solving = 0.64;

/// Passes of this fraction of the text are the fastest.
constexpr std::uint64_t preferred_passes = 8;

/// While the lengths fit in the cores' own caches, each thread has a copy: they would otherwise
/// take its lines from each other.
constexpr std::uint64_t most_bytes_in_copies = 4 << 20;

/// Sorts the suffixes at `positions`: all of them, or those that start with one of `surprises`.
class ShortRepeats final : public sort::Client {
 public:
  ShortRepeats(const Text& text, std::span<const Span> positions, const Surprises* surprises,
               const Tuning& tuning, Team& team)
      : text_(text),
        positions_(positions),
        surprises_(surprises),
        tuning_(tuning),
        team_(team),
        tags_(text, tuning, surprises != nullptr ? surprises->window() : 0),
        depth_(choose_depth()),
        sorter_(*this, positions, static_cast<unsigned>(text.to_bits(depth_)), team,
                share_of_counting) {}

  /// The time that `find` will take, as a number of words that do not tie.
  std::uint64_t effort(std::uint64_t pass_words) const {
    // If the rest of a key is as common as its bucket's letters, words tie above this size.
    const auto words = static_cast<double>(sorter_.words());
    const double key = depth_ + SuffixKeys::plain(text_, tags_.bits).capacity;
    const auto crowded =
        static_cast<std::uint64_t>(words * std::pow(2 * words + 1, -(depth_ / key)));
    std::uint64_t total = 0;
    for (const std::uint64_t size : sorter_.sizes()) {
      const std::uint64_t turns = size > pass_words ? 2 * size / (pass_words + 1) : 1;
      total += turns * (size > crowded ? 5 * size / 2 : size);
    }
    return total;
  }

  Column<std::uint8_t> find(std::uint64_t pass_words) && {
    lengths_.resize(text_.input_size());
    if (surprises_ == nullptr) count_prefixes();

    const std::uint64_t size = lengths_.size();
    const std::uint64_t copy_bytes = (team_.threads() - 1) * size;
    const bool worth_copies = copy_bytes <= std::min(most_bytes_in_copies, 4 * sorter_.words());
    Column<std::uint8_t> copies(worth_copies ? copy_bytes : 0);
    solvers_.reserve(team_.threads());
    for (unsigned worker = 0; worker < team_.threads(); ++worker) {
      const bool shares = worker == 0 || !worth_copies;
      solvers_.emplace_back(text_, tuning_, tags_, team_.isa(),
                            shares ? lengths_.data() : copies.data() + (worker - 1) * size);
    }
    sorter_.run(std::max(total_size(positions_) / preferred_passes, tuning_.one_pass), pass_words,
                tags_.bits, share_of_dealing, share_of_solving);
    std::uint8_t* const lengths = lengths_.data();
    for (const std::uint8_t* copy = copies.begin(); copy != copies.end(); copy += size) {
      for (std::uint64_t i = 0; i < size; ++i) lengths[i] = std::max(lengths[i], copy[i]);
    }
    return std::move(lengths_);
  }

 private:
  unsigned choose_depth() const {
    const std::uint64_t words = surprises_ != nullptr ? surprises_->count : total_size(positions_);
    const unsigned bits = sort::BucketSort::bucket_bits(words, tuning_.bucket_size);
    return std::clamp(static_cast<unsigned>(text_.to_letters(bits)), 1U,
                      surprises_ != nullptr ? surprises_->window() : tuning_.long_repeat());
  }

  void count_prefixes() {
    Column<std::uint8_t> sizes(sorter_.sizes().size());
    std::ranges::transform(sorter_.sizes(), sizes.begin(), [](std::uint64_t size) {
      return static_cast<std::uint8_t>(std::min<std::uint64_t>(size, 2));
    });
    prefixes_ = std::make_unique<PrefixCounts>(text_, depth_, sizes, team_);
    prefixes_->answer_stubs(lengths_.data(), team_);
  }

  void scan(std::span<const Span> positions, sort::Dealer& dealer) const override {
    const auto offer = [&](const auto& words) {
      run_with(team_.isa(), [&]<class Cpu>(Cpu) BEARINGS_KERNEL {
        for (const Span& span : positions) words.template offer<Cpu>(span, dealer);
      });
    };
    if (surprises_ != nullptr) return offer(SurpriseWords(text_, *surprises_, tags_, depth_));
    offer(SuffixWords(text_, tags_, depth_));
  }

  void solve(const sort::Bucket& bucket, unsigned worker) override {
    if (bucket.words.size() > 1)
      return solvers_[worker].solve({bucket.words, depth_}, bucket.large);
    const std::uint64_t position = tags_.position(bucket.words[0]);
    if (prefixes_ && position < lengths_.size())
      lengths_[position] = prefixes_->alone_in(bucket.index);
  }

  void finish_pass(std::uint64_t task_words) override {
    std::vector<Tie> ties;
    for (BucketSolver& solver : solvers_) {
      ties.append_range(solver.shared_ties);
      solver.shared_ties.clear();
    }
    sort::run_in_batches(
        team_, ties, task_words, 0,
        [&](std::span<const Tie> batch, unsigned worker) { solvers_[worker].finish(batch); });
  }

  const Text& text_;
  std::span<const Span> positions_;
  const Surprises* surprises_;
  const Tuning& tuning_;
  Team& team_;
  SuffixTags tags_;
  unsigned depth_;  // The letters that name a bucket.
  sort::BucketSort sorter_;
  Column<std::uint8_t> lengths_;
  std::unique_ptr<PrefixCounts> prefixes_;
  std::vector<BucketSolver> solvers_;
};

}  // namespace

Column<std::uint8_t> find_short_repeats(const Text& text, std::span<const Span> positions,
                                        const Forecast& forecast, std::uint64_t pass_bytes,
                                        const Tuning& tuning, Team& team) {
  const auto words_in = [&](std::uint64_t bytes) {
    return std::min(bytes / sizeof(std::uint64_t), tuning.largest_pass);
  };
  if (!forecast.beats(total_size(positions), tuning)) {
    ShortRepeats of_all(text, positions, nullptr, tuning, team);
    if (!forecast.beats(of_all.effort(words_in(pass_bytes)), tuning))
      return std::move(of_all).find(words_in(pass_bytes));
  }
  const Surprises surprises = forecast.surprises(team, 0);
  const Span whole{0, text.size()};
  const std::uint64_t left = pass_bytes - std::min(pass_bytes, Surprises::bytes_for(text.size()));
  auto lengths = ShortRepeats(text, {&whole, 1}, &surprises, tuning, team).find(words_in(left));
  add_foreseen_repeats(text, surprises, nullptr, team, lengths.data());
  return lengths;
}

}  // namespace bearings::repeats
