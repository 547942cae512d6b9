#pragma once

#include <cstdint>
#include <vector>

#include "reads/flank_sieve.hpp"
#include "reads/group_solver.hpp"
#include "reads/seed_words.hpp"
#include "sort/bucket_sort.hpp"

namespace bearings::reads {

/// Thrown where `Tuning::gives_up` says.
struct TooRepetitive {};

/// Sorts the seeds, and has the reads around equal ones meet, once for each block and strand.
class SeedSearch final : private sort::Client {
 public:
  /// What reads find goes to `tally`, or without one to `repeated`.
  SeedSearch(const Text& text, const Question& question, const Tuning& tuning, Team& team,
             Tally* tally, PositionSet& repeated);

  /// A pass of the sort and the tables of rows take at most this much memory.
  void run(std::uint64_t pass_bytes, std::uint64_t table_bytes);

 private:
  struct alignas(128) Worker {
    FlankSieve sieve;
    GroupSolver solver;
    WorkMeter meter;
    std::vector<Meeting> shared_meetings{};  // Left for all threads.
  };

  void scan(std::span<const Span> positions, sort::Dealer& dealer) const override;
  void solve(const sort::Bucket& bucket, unsigned worker) override;
  void finish_pass(std::uint64_t task_words) override;

  bool is_quick(const sort::BucketSort& sorter, std::uint64_t most_words) const;
  void prefetch(std::span<const std::uint64_t> group) const;
  void solve_group(std::span<std::uint64_t> group, const sort::Bucket& bucket, Worker& worker,
                   double share);
  void meet(std::span<const std::uint64_t> askers, std::span<const std::uint64_t> others,
            bool is_shared, Worker& worker, double share);
  bool agree_before(std::span<const std::uint64_t> askers, std::span<const std::uint64_t> others,
                    unsigned side) const;

  const Text& text_;
  const Question& question_;
  const Tuning& tuning_;
  Team& team_;
  Tally* tally_;
  PositionSet& repeated_;
  SeedTags tags_;
  SeedWords seeds_;
  unsigned bucket_bits_;
  unsigned sides_;
  std::vector<RowLayout> layouts_;  // By block.
  std::vector<Worker> workers_;
  double share_of_word_ = 0;
};

}  // namespace bearings::reads
