#include "repeats/forecast/surprising_repeats.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace bearings::repeats {
namespace {

/// One to prefetch for.
std::uint32_t later_anchor(const AnchorOrder& order, std::uint64_t rank) {
  return order.by_rank[std::min(rank + 32, order.by_rank.size() - 1)];
}

/// The leads of the sorted surprises, with a tree for passing over the short ones.
class Leads {
 public:
  /// A rank, and what it shares with the one that the search began at.
  struct Partner {
    std::uint64_t rank;
    std::uint32_t shared;
  };

  Leads(const Text& text, const AnchorOrder& order, Team& team)
      : shared_(order.shared.data()), leads_(team.column<std::uint32_t>(order.by_rank.size() + 1)) {
    team.for_each_index(order.by_rank.size(), [&](std::size_t rank) {
      order.positions.prefetch(later_anchor(order, rank));
      const std::uint32_t anchor = order.by_rank[rank];
      const std::uint64_t position = order.positions[anchor];
      const std::uint64_t past_previous = anchor > 0 ? order.positions[anchor - 1] + 1 : 0;
      leads_[rank] = static_cast<std::uint32_t>(
          position + 1 - std::max(past_previous, text.stretch_at(position).begin));
    });
    for (std::size_t size = leads_.size() / fan; size > 0; size /= fan) {
      Column<Block> blocks(size);
      team.for_each_index(size, [&](std::size_t index) {
        Block whole{0, UINT32_MAX};
        for (std::size_t i = index * fan; i < (index + 1) * fan; ++i) {
          const Block part = levels_.empty() ? Block{leads_[i], shared_[i]} : levels_.back()[i];
          whole = {std::max(whole.lead, part.lead), std::min(whole.shared, part.shared)};
        }
        blocks[index] = whole;
      });
      levels_.push_back(std::move(blocks));
    }
  }

  std::uint32_t operator[](std::uint64_t rank) const { return leads_[rank]; }

  /// Moves on to the nearest rank with more than `lead`, or one that shares at most `floor`.
  template <int Step>
  void seek(Partner& partner, std::uint32_t lead, std::uint32_t floor) const {
    constexpr std::uint64_t up = Step < 0 ? 1 : 0;
    auto& [rank, shared] = partner;
    while (shared > floor && leads_[rank] <= lead) {
      // Whole blocks are passed if they begin here, in this direction.
      std::uint64_t size = 1;
      for (std::size_t level = 0; (rank + up) % (size * fan) == 0 && level < levels_.size();
           ++level) {
        const std::uint64_t index = rank / (size * fan);
        if (index == levels_[level].size()) break;
        const Block block = levels_[level][index];
        if (block.lead > lead) break;
        shared = std::min(shared, block.shared);
        size *= fan;
      }
      if (shared == 0) return;
      rank += Step * size;
      shared = std::min(shared, shared_[rank + up]);
    }
  }

 private:
  static constexpr std::size_t fan = 8;

  struct Block {
    std::uint32_t lead;    // The longest.
    std::uint32_t shared;  // The least.
  };

  const std::uint32_t* shared_;
  Column<std::uint32_t> leads_;        // By rank.
  std::vector<Column<Block>> levels_;  // Of `fan` ranks, then of `fan` such blocks, and so on.
};

/// Further from `rank`, partners share less on the right, so only those with a longer lead than all
/// nearer ones give a maximal repeat. Calls `report(lead, shared)` for those above `floor`.
template <class Report>
void find_partners(const Leads& leads, const AnchorOrder& order, std::uint64_t rank,
                   std::uint32_t floor, const Report& report) {
  Leads::Partner above{rank - 1, order.shared[rank]};
  Leads::Partner below{rank + 1, order.shared[rank + 1]};
  for (std::uint32_t shared = std::max(above.shared, below.shared); shared > floor;) {
    const std::uint32_t lead = leads[above.shared == shared ? above.rank : below.rank];
    if (lead >= leads[rank]) return report(leads[rank], shared);
    leads.seek<-1>(above, lead, floor);
    leads.seek<1>(below, lead, floor);
    const std::uint32_t next = std::max(above.shared, below.shared);
    if (next < shared) report(lead, shared);
    shared = next;
  }
}

}  // namespace

AnchorPositions as_anchors(const Text& text, const Surprises& surprises, Team& team) {
  AnchorOffsets offsets(text.size());
  team.run(offsets.tasks(), 0, [&](std::size_t task, unsigned) {
    AnchorOffsets::List found;
    surprises.positions.for_each(offsets.range_of(task), [&](std::uint64_t position) {
      AnchorOffsets::add(found, position);
    });
    offsets.keep(task, found);
  });
  return std::move(offsets).positions(team);
}

void add_surprising_repeats(const Text& text, const AnchorOrder& order, Team& team,
                            RepeatLengths& lengths) {
  const Leads leads(text, order, team);
  team.run_ranges(order.by_rank.size(), 0.3, [&](Span ranks, unsigned) {
    struct Wanted {
      std::uint64_t position;
      std::uint32_t rank;
      std::uint32_t floor;  // The surprise before it reports the repeats that share no more.
    };
    // A batch at a time, so that the cache misses overlap.
    std::array<Wanted, 256> batch;
    std::uint8_t* const short_repeats = lengths.short_repeats.data();
    for (std::uint64_t rank = ranks.begin; rank < ranks.end;) {
      std::size_t size = 0;
      for (const std::uint64_t end = std::min(ranks.end, rank + batch.size()); rank < end; ++rank) {
        order.positions.prefetch(later_anchor(order, rank));
        __builtin_prefetch(&order.longest[later_anchor(order, rank)]);
        const std::uint32_t anchor = order.by_rank[rank];
        const std::uint64_t position = order.positions[anchor];
        const std::uint64_t reach =
            std::max(order.reach_before(anchor), position + order.window - 1);
        batch[size] = {position, static_cast<std::uint32_t>(rank),
                       static_cast<std::uint32_t>(reach - position)};
        const std::uint32_t longest = std::max(order.shared[rank], order.shared[rank + 1]);
        size += static_cast<unsigned>(position + longest > reach) &
                static_cast<unsigned>(position < text.input_size());
      }
      for (const Wanted& one : std::span(batch.data(), size)) {
        __builtin_prefetch(short_repeats + one.position, 1);
      }
      for (const Wanted& one : std::span(batch.data(), size)) {
        find_partners(leads, order, one.rank, one.floor,
                      [&](std::uint32_t lead, std::uint32_t shared) {
                        const Span repeat{one.position + 1 - lead, one.position + shared};
                        if (repeat.size() > UINT8_MAX) return lengths.anchored.add(repeat);
                        short_repeats[repeat.begin] = static_cast<std::uint8_t>(repeat.size());
                      });
      }
    }
  });
}

}  // namespace bearings::repeats
