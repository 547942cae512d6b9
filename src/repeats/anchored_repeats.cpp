#include <algorithm>
#include <bit>
#include <limits>
#include <span>

#include "repeats/long_repeats.hpp"

namespace bearings::repeats {
namespace {

/// Walks leftwards from a group of anchors, a bit at a time, and splits the list wherever the
/// anchors differ. When an anchor parts from its best neighbour, their repeat starts there.
///
/// A list stops at the previous anchor, which reports all that starts further left. So the walks
/// take O(1) steps a letter in all.
class LeftWalk {
 public:
  LeftWalk(const Text& text, const AnchorOrder& order, const Tuning& tuning)
      : text_(text), order_(order), tuning_(tuning) {}

  void walk(Span ranks) {
    members_.resize(ranks.size());
    spare_.resize(ranks.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
      members_[i] = {order_.by_rank[ranks.begin + i], order_.shared[ranks.begin + i], 0, 0};
    }
    for (lists_.push_back({members_, 0, 0, 0}); !lists_.empty();) {
      const List list = lists_.back();
      lists_.pop_back();
      advance(list);
    }
  }

  const std::vector<Span>& repeats() const { return repeats_; }

 private:
  static constexpr std::uint64_t context_bits = 32;

  struct Member {
    std::uint32_t anchor;
    std::uint32_t shared;   // With the member before.
    std::uint32_t best;     // The most that it shares with any member.
    std::uint32_t context;  // Bits of the text on its left, the nearest at the bottom.
  };

  /// Depths count bits leftwards from the anchors.
  struct List {
    std::span<Member> members;
    std::uint64_t depth;          // The members agree up to here.
    std::uint64_t context_begin;  // The depths that the contexts hold.
    std::uint64_t context_end;
  };

  void advance(List list) {
    std::uint32_t differences = settle(list);
    if (list.members.size() < 2) return;
    const std::uint64_t stop = depth_of_previous(list.members[0].anchor);
    while (true) {
      const std::uint64_t bit = std::countr_zero(differences);
      list.depth = std::min(list.context_end, list.context_begin + bit);
      if (list.depth >= stop) return;
      if (list.depth < list.context_end) {
        const std::size_t zeros = split(list.members, bit);
        for (const auto part : {list.members.first(zeros), list.members.subspan(zeros)}) {
          lists_.push_back({part, list.depth, list.context_begin, list.context_end});
        }
        return;
      }
      differences = load_contexts(list);
      if (list.context_end == list.depth) return drop_at_barrier(list);
    }
  }

  /// Reports the members whose best neighbour has just left. Returns the bits where contexts
  /// differ.
  std::uint32_t settle(const List& list) {
    const std::span<Member> members = list.members;
    std::uint32_t differences = 0;
    std::uint32_t before = 0;
    for (std::size_t i = 0; i < members.size(); ++i) {
      const std::uint32_t after = i + 1 < members.size() ? members[i + 1].shared : 0;
      const std::uint32_t best = std::max(before, after);
      if (best < members[i].best) report(members[i], list.depth);
      members[i].best = best;
      differences |= members[i].context ^ members[0].context;
      before = after;
    }
    return differences;
  }

  void report(const Member& member, std::uint64_t depth) {
    const std::uint32_t anchor = member.anchor;
    const std::uint64_t position = order_.positions[anchor];
    const Span repeat{position - text_.to_letters(depth), position + member.best};
    if (repeat.size() < tuning_.long_repeat() || position >= text_.input_size()) return;
    if (anchor > 0 && order_.positions[anchor - 1] + order_.longest[anchor - 1] >= repeat.end)
      return;
    repeats_.push_back(repeat);
  }

  std::uint64_t depth_of_previous(std::uint32_t anchor) const {
    const std::uint64_t position = order_.positions[anchor];
    if (anchor == 0 || order_.positions[anchor - 1] < text_.stretch_at(position).begin) {
      return std::numeric_limits<std::uint64_t>::max();
    }
    return text_.to_bits(position - order_.positions[anchor - 1]);
  }

  /// The contexts end where the first member meets a barrier.
  std::uint32_t load_contexts(List& list) {
    list.context_begin = list.depth;
    list.context_end = list.depth + context_bits;
    std::uint32_t differences = 0;
    for (Member& member : list.members) {
      const std::uint64_t position = order_.positions[member.anchor];
      list.context_end = std::min(list.context_end, text_.to_bits(text_.room_behind(position)));
      member.context =
          static_cast<std::uint32_t>(text_.behind(position - text_.to_letters(list.depth)));
      differences |= member.context ^ list.members[0].context;
    }
    return differences;
  }

  void drop_at_barrier(List list) {
    for (Member& member : list.members) {
      const std::uint64_t room = text_.room_behind(order_.positions[member.anchor]);
      member.context = text_.to_bits(room) == list.depth ? 1 : 0;
    }
    const std::size_t others = split(list.members, 0);
    for (const Member& member : list.members.subspan(others)) report(member, list.depth);
    list.members = list.members.first(others);
    lists_.push_back(list);
  }

  /// Moves the members with a 0 at `bit` to the front, in order, and returns their number.
  std::size_t split(std::span<Member> members, std::uint64_t bit) {
    Member* zero = members.data();
    Member* one = spare_.data();
    std::uint32_t since_zero = 0;  // The least shared since the last member of each side.
    std::uint32_t since_one = 0;
    for (Member member : members) {
      const std::uint32_t side = member.context >> bit & 1;
      since_zero = std::min(since_zero, member.shared);
      since_one = std::min(since_one, member.shared);
      *zero = *one = member;
      zero->shared = since_zero;
      one->shared = since_one;
      zero += 1 - side;
      one += side;
      since_zero |= side - 1;
      since_one |= -side;
    }
    std::copy(spare_.data(), one, zero);
    return zero - members.data();
  }

  const Text& text_;
  const AnchorOrder& order_;
  const Tuning& tuning_;
  std::vector<Member> members_;
  std::vector<Member> spare_;
  std::vector<List> lists_;
  std::vector<Span> repeats_;
};

}  // namespace

void add_anchored_repeats(const Text& text, const AnchorOrder& order, const Tuning& tuning,
                          Crew& crew, std::vector<Span>& repeats) {
  struct alignas(128) Worker {
    LeftWalk walk;
  };
  std::vector<Worker> workers(crew.threads(), {LeftWalk(text, order, tuning)});
  crew.run_ranges(order.by_rank.size(), 0.02,
                  [&](std::size_t begin, std::size_t end, unsigned worker) {
                    for_each_window_group(order, tuning, {begin, end},
                                          [&](Span ranks) { workers[worker].walk.walk(ranks); });
                  });
  for (const Worker& worker : workers) {
    repeats.insert(repeats.end(), worker.walk.repeats().begin(), worker.walk.repeats().end());
  }
}

}  // namespace bearings::repeats
