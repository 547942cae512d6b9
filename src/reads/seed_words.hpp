#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "reads/question.hpp"
#include "reads/seed_tags.hpp"
#include "sort/dealer.hpp"
#include "text/position_set.hpp"
#include "text/text.hpp"

namespace bearings::reads {

/// Chooses the seeds to sort, and turns them into words with SeedTags. A seed that is its own
/// reverse complement gets a word for each strand.
class SeedWords {
 public:
  SeedWords(const Text& text, const Question& question, const Tuning& tuning, Team& team,
            double share);

  /// The memory that one keeps. While it is made it may take a quarter of a byte a letter more.
  static std::uint64_t bytes_for(std::uint64_t strand_size, const Tuning& tuning);

  /// About how many words there are.
  std::uint64_t count() const { return count_; }

  /// `bucket_bits` of each hash go in the label alone.
  void offer(Span positions, unsigned bucket_bits, sort::Dealer& dealer) const;

 private:
  struct Block;

  template <class Cpu, class Visit>
  void for_each_block(Span positions, const PositionSet& among, const Visit& visit) const;

  void add_reaches(std::span<std::uint64_t> words) const;
  void keep_only_wanted(Team& team, double share);

  const Text& text_;
  SeedTags tags_;
  std::uint32_t k_;
  unsigned seed_;
  unsigned window_;
  Isa isa_;
  std::vector<Span> wanted_;  // Where the blocks of the wanted reads are.
  PositionSet sampled_;       // Where these two do not exist, they stand for every position.
  PositionSet kept_;
  std::uint64_t count_;
};

}  // namespace bearings::reads
