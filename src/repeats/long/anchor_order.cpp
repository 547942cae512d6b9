#include "repeats/long/anchor_order.hpp"

#include <algorithm>
#include <cassert>

#include "repeats/long/tied_suffixes.hpp"
#include "repeats/suffix_keys.hpp"

namespace bearings::repeats {
namespace {

constexpr std::size_t prefetch_distance = 12;

/// An anchor's phrase runs at least to the end of the next anchor's window, or to a barrier. Where
/// a phrase recurs, so does its next anchor. So suffixes compare as their sequences of phrases do.
class AnchorSorter {
 public:
  AnchorSorter(const Text& text, const AnchorPositions& anchors, unsigned window,
               const Tuning& tuning, Team& team)
      : text_(text), anchors_(anchors), window_(window), tuning_(tuning), team_(team) {}

  AnchorOrder sort(const std::function<void(std::uint64_t)>& expect) {
    AnchorOrder order{window_, anchors_, {}, {}, {}, {}};
    {
      sort::Ties ties(anchors_.size(), team_);
      sort_by_phrase(ties);
      ties.reopen();
      if (expect) {
        // A position, a word and a name for each; ties and recursion for those that are tied.
        expect(std::min(bytes_per_anchor * ties.size(), 17 * ties.size() + 48 * ties.open_items()));
      }
      sort_tied_suffixes(ties, team_);
      order.by_rank = team_.column<std::uint32_t>(ties.size());
      team_.for_each_index(ties.size(),
                           [&](std::size_t rank) { order.by_rank[rank] = ties.item(rank); });
    }
    measure_shared(order);
    return order;
  }

 private:
  Span phrase(std::size_t anchor) const {
    const std::uint64_t barrier = text_.stretch_at(anchors_[anchor]).end;
    if (anchor + 1 == anchors_.size()) return {anchors_[anchor], barrier};
    const std::uint64_t end =
        std::max(anchors_[anchor + 1] + window_, anchors_[anchor] + tuning_.shortest_phrase);
    return {anchors_[anchor], std::min(barrier, end)};
  }

  /// Parks the ties that have one phrase. A tie's depth is the letters that it is known to share.
  void sort_by_phrase(sort::Ties& ties) {
    const SuffixKeys first_keys = SuffixKeys::plain(text_, ties.item_bits());
    const unsigned depth = std::min(first_keys.capacity, window_);
    ties.split(
        [&](const sort::Tie&, std::span<std::uint64_t> words) {
          for (std::uint64_t& word : words)
            word |= first_keys.make(text_.ahead(anchors_[word]), depth);
        },
        [&](const sort::Tie&, sort::Tie& part, Span) {
          part.depth = depth;
          return sort::Fate::open;
        });

    const SuffixKeys keys = SuffixKeys::with_pivot(text_, ties.item_bits());
    const auto rest_of = [&](const sort::Tie& tie, std::uint32_t anchor) {
      const Span whole = phrase(anchor);
      return Span{whole.begin + tie.depth, whole.end};
    };
    ties.split_fully(
        [&](const sort::Tie& tie, std::uint64_t word, unsigned step)
            __attribute__((always_inline)) {
              if (step == 0) return anchors_.prefetch(ties.item_of(word));
              const std::uint64_t* const letters =
                  text_.word_of(anchors_[ties.item_of(word)] + tie.depth);
              __builtin_prefetch(letters);
              __builtin_prefetch(letters + 7);
            },
        [&](const sort::Tie& tie, std::span<std::uint64_t> words) {
          const Span pivot = rest_of(tie, tie.member);
          for (std::uint64_t& word : words) {
            const std::uint32_t anchor = ties.item_of(word);
            word = keys.make(text_, rest_of(tie, anchor), pivot) | anchor;
          }
        },
        [&](const sort::Tie&, sort::Tie& part, Span) {
          const std::uint64_t word = ties.word(part.begin);
          part.depth += keys.depth_of_tie(word);
          return keys.is_full(word) ? sort::Fate::open : sort::Fate::parked;
        });
  }

  /// In text order, what an anchor shares past its phrase carries over to the next anchor: the two
  /// that follow a pair with one phrase are in the same order, and whatever stands between them
  /// has their common prefix. That holds although the order is not quite alphabetical.
  void measure_shared(AnchorOrder& order) {
    const std::size_t count = anchors_.size();
    // The anchor of the rank before, then what they share.
    auto values = team_.column<std::uint32_t>(count);
    team_.for_each_index(count, [&](std::size_t rank) {
      values[order.by_rank[rank]] = order.by_rank[rank > 0 ? rank - 1 : 0];
    });
    order.follows = team_.column<std::uint8_t>(count);
    const auto measure = [&](Span range, unsigned) {
      run_with(team_.isa(), [&] { measure_range(range, values, order.follows); });
    };
    // Each range measures its first match afresh, and that may be most of the text.
    team_.run_ranges(count, 0.02, measure, team_.threads() > 4 ? 2 : 8);
    order.shared = team_.column<std::uint32_t>(count + 1);
    team_.for_each_index(
        count, [&](std::size_t rank) { order.shared[rank] = values[order.by_rank[rank]]; });
    team_.for_each_index(count, [&](std::size_t rank) {
      values[order.by_rank[rank]] = std::max(order.shared[rank], order.shared[rank + 1]);
    });
    order.longest = std::move(values);
  }

  void measure_range(Span range, std::span<std::uint32_t> values,
                     std::span<std::uint8_t> follows) const {
    std::uint64_t matched_until = 0;
    std::uint32_t last_partner = 0;
    for (std::size_t anchor = range.begin; anchor < range.end; ++anchor) {
      if (anchor + 2 * prefetch_distance < range.end) {
        anchors_.prefetch(values[anchor + 2 * prefetch_distance]);
        text_.prefetch(anchors_[values[anchor + prefetch_distance]]);
      }
      const std::uint64_t here = anchors_[anchor];
      const std::uint64_t there = anchors_[values[anchor]];
      const std::uint64_t room =
          here == there ? 0 : std::min(text_.room_ahead(here), text_.room_ahead(there));
      const std::uint64_t known = matched_until >= here + window_ ? matched_until - here : 0;
      assert(known <= room);
      const std::uint64_t shared =
          known + text_.common_ahead(here + known, there + known, room - known);
      follows[anchor] = known > 0 && values[anchor] == last_partner + 1 ? 1 : 0;
      last_partner = values[anchor];
      values[anchor] = static_cast<std::uint32_t>(shared);
      matched_until = shared >= tuning_.shortest_phrase ? here + shared : 0;
    }
  }

  const Text& text_;
  const AnchorPositions& anchors_;
  unsigned window_;
  const Tuning& tuning_;
  Team& team_;
};

}  // namespace

AnchorOrder sort_anchors(const Text& text, const AnchorPositions& anchors, unsigned window,
                         const Tuning& tuning, Team& team,
                         const std::function<void(std::uint64_t)>& expect) {
  return AnchorSorter(text, anchors, window, tuning, team).sort(expect);
}

}  // namespace bearings::repeats
