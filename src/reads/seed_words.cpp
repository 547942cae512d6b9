#include "reads/seed_words.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <numeric>

#include "reads/syncmers.hpp"

namespace bearings::reads {

/// Seeds that are near each other.
struct SeedWords::Block {
  static constexpr std::size_t most = sort::Dealer::block_size / 2;  // Each may need two words.
  static constexpr std::uint64_t reversed = 1;                       // The low bit of a hash.

  std::uint64_t first = 0;
  std::size_t size = 0;
  bool has_palindromes = false;
  alignas(64) sort::Dealer::Labels offsets;  // From `first`.
  alignas(64) sort::Dealer::Words hashes;

  /// Takes the positions of `among` from `first` on, and returns where it stopped.
  template <class Cpu>
  BEARINGS_KERNEL std::uint64_t collect(const PositionSet& among, std::uint64_t end) {
    if (!among.exists()) {
      size = std::min<std::uint64_t>(most, end - first);
      std::iota(offsets.begin(), offsets.begin() + size, 0);
      return first + size;
    }
    Span rest{first, end};
    size = among.list<Cpu>(rest, {offsets.data(), most}).size();
    return rest.begin;
  }

  /// Turns the letters of each seed into its hash. This loop becomes vector code.
  void hash(unsigned seed, bool both_strands) {
    const std::uint64_t spare_bits = 64 - 2 * seed;
    const std::uint64_t no_reverse = both_strands ? 0 : ~0ULL;
    std::uint64_t nearest = ~0ULL;
    for (std::size_t i = 0, count = size; i < count; ++i) {
      const std::uint64_t forward = hashes[i] >> spare_bits;
      const std::uint64_t backward = (reverse_pairs(~hashes[i]) & ~0ULL >> spare_bits) | no_reverse;
      const std::uint64_t least = std::min(forward, backward);
      hashes[i] = ((least ^ least >> 29) * 0x9E3779B97F4A7C15 & ~reversed) |
                  (backward < forward ? reversed : 0);
      nearest = std::min(nearest, forward ^ backward);
    }
    has_palindromes = both_strands && nearest == 0;
  }

  void add_palindromes(const Text& text, unsigned seed) {
    for (std::size_t i = 0, count = size; i < count; ++i) {
      const std::uint64_t letters = text.ahead(first + offsets[i]);
      if ((letters >> (64 - 2 * seed) ^ reverse_pairs(~letters)) << (64 - 2 * seed) != 0) continue;
      offsets[size] = offsets[i];
      hashes[size++] = hashes[i] | reversed;
    }
  }
};

SeedWords::SeedWords(const Text& text, const Question& question, const Tuning& tuning, Team& team,
                     double share)
    : text_(text),
      tags_(text, tuning),
      k_(question.k),
      seed_(tuning.seed),
      window_(tuning.window),
      isa_(team.isa()),
      count_(2 * text.strand_size() / (tuning.window + 1)) {
  for (const Span& starts : question.wanted) {
    const std::uint64_t end =
        std::min(text.input_size(), starts.end + (question.mismatches + 1) * tuning.block());
    if (wanted_.empty() || starts.begin > wanted_.back().end) wanted_.push_back(starts);
    wanted_.back().end = end;
  }
  if (window_ > 1) sampled_ = syncmers(text, tuning, team, share / 2);
  if (tuning.only_wanted_seeds) keep_only_wanted(team, share / 2);
}

std::uint64_t SeedWords::bytes_for(std::uint64_t strand_size, const Tuning& tuning) {
  return ((tuning.window > 1 ? 1 : 0) + (tuning.only_wanted_seeds ? 1 : 0)) *
         PositionSet::bytes_for(strand_size);
}

template <class Cpu, class Visit>
BEARINGS_KERNEL inline void SeedWords::for_each_block(Span positions, const PositionSet& among,
                                                      const Visit& visit) const {
  Block block;
  text_.for_each_stretch(positions, [&](Span part, Span stretch) BEARINGS_KERNEL {
    if (stretch.size() < k_) return;
    const std::uint64_t end = std::min(part.end, stretch.end - seed_ + 1);
    for (std::uint64_t next = part.begin; next < end;) {
      block.first = next;
      next = block.collect<Cpu>(among, end);
      if (block.size == 0) continue;
      text_.read_ahead<Cpu>(block.first, {block.offsets.data(), block.size}, block.hashes.data());
      block.hash(seed_, text_.size() > text_.strand_size());
      visit(block);
    }
  });
}

/// A bit for each hash tells which seeds may be wanted. One kept in error costs only time.
void SeedWords::keep_only_wanted(Team& team, double share) {
  const std::uint64_t wanted_seeds = 2 * total_size(wanted_) / (window_ + 1);
  const std::uint64_t cells =
      std::bit_floor(std::min(64 * wanted_seeds, 2 * text_.strand_size()) | 1024);
  const int shift = 64 - std::countr_zero(cells);
  PositionSet hashes(cells);
  const auto for_each_seed = [&](Span positions, const auto& visit) {
    run_with(isa_, [&]<class Cpu>(Cpu) BEARINGS_KERNEL {
      for_each_block<Cpu>(positions, sampled_, [&](const Block& block) {
        for (std::size_t i = 0; i < block.size; ++i)
          visit(block.first + block.offsets[i], block.hashes[i] >> shift);
      });
    });
  };
  constexpr std::uint64_t task_size = 1 << 18;
  const std::size_t tasks = text_.strand_size() / task_size + 1;
  const auto range_of = [&](std::size_t task) {
    return Span{task * task_size, std::min(text_.strand_size(), (task + 1) * task_size)};
  };
  team.run(tasks, 0, [&](std::size_t task, unsigned) {
    const Span range = range_of(task);
    for (auto span = std::ranges::upper_bound(wanted_, range.begin, {}, &Span::end);
         span != wanted_.end() && span->begin < range.end; ++span) {
      for_each_seed({std::max(span->begin, range.begin), std::min(span->end, range.end)},
                    [&](std::uint64_t, std::uint64_t cell) { hashes.add(cell, 1); });
    }
  });
  kept_ = PositionSet(text_.strand_size());
  std::atomic<std::uint64_t> count = 0;
  team.run(tasks, share, [&](std::size_t task, unsigned) {
    std::uint64_t found = 0;
    for_each_seed(range_of(task), [&](std::uint64_t position, std::uint64_t cell) {
      if (!hashes.contains(cell)) return;
      kept_.own(position) |= 1ULL << position % 64;
      ++found;
    });
    count += found;
  });
  count_ = count;
}

/// The words are in the order of their positions.
inline void SeedWords::add_reaches(std::span<std::uint64_t> words) const {
  const SeedTags tags = tags_;
  const auto position_of = [&](std::uint64_t word) { return tags.position(word); };
  auto wanted = words.empty()
                    ? wanted_.end()
                    : std::ranges::upper_bound(wanted_, position_of(words[0]), {}, &Span::end);
  for (; !words.empty() && wanted != wanted_.end(); ++wanted) {
    const auto begin = std::ranges::lower_bound(words, wanted->begin, {}, position_of);
    const std::span inside(begin, std::ranges::lower_bound(words, wanted->end, {}, position_of));
    if (window_ == 1) {
      for (std::uint64_t& word : inside) word |= tags.make(0, 1, 0);
    } else {
      for (std::uint64_t& word : inside) {
        const unsigned gap = 1 + std::countl_zero(sampled_.from(position_of(word) - 64));
        word |= tags.make(0, std::min(gap, window_), 0);
      }
    }
    words = {inside.end(), words.end()};
  }
}

void SeedWords::offer(Span positions, unsigned bucket_bits, sort::Dealer& dealer) const {
  run_with(isa_, [&]<class Cpu>(Cpu) BEARINGS_KERNEL {
    alignas(64) sort::Dealer::Labels labels;
    alignas(64) sort::Dealer::Words words;
    const SeedTags tags = tags_;
    for_each_block<Cpu>(
        positions, kept_.exists() ? kept_ : sampled_, [&](Block& block) BEARINGS_KERNEL {
          const std::size_t seeds = block.size;
          if (block.has_palindromes) block.add_palindromes(text_, seed_);
          for (std::size_t i = 0; i < block.size; ++i)
            labels[i] = static_cast<std::uint16_t>(block.hashes[i] >> 48);
          const auto chosen = dealer.choose<Cpu>(labels, block.size);
          if (chosen.empty()) return;
          const std::uint64_t first = block.first;
          const std::uint64_t key_mask = ~0ULL << std::max(tags.bits(), bucket_bits + 1);
          for (std::size_t i = 0; i < chosen.size(); ++i) {
            const std::uint64_t hash = block.hashes[chosen[i]];
            words[i] = (hash << bucket_bits & key_mask) |
                       tags.make(first + block.offsets[chosen[i]], 0, hash & Block::reversed);
          }
          add_reaches(
              {words.data(),
               static_cast<std::size_t>(std::ranges::lower_bound(chosen, seeds) - chosen.begin())});
          dealer.deal(labels, words);
        });
  });
}

}  // namespace bearings::reads
