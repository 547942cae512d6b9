#include "repeats/forecast/foreseen_repeats.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/gather.hpp"
#include "repeats/prefix_counts.hpp"

namespace bearings::repeats {
namespace {

/// A *segment* is the contexts after one surprise or barrier, up to and with the next surprise or
/// the last of the stretch. Each follows from the one after it, so two places with one context
/// agree as far left as both segments go. The two that go furthest settle all others.
class Segments {
 public:
  Segments(const Text& text, const Surprises& surprises)
      : text_(text),
        surprises_(surprises.positions),
        context_(surprises.context),
        furthest_(std::size_t{1} << text.to_bits(context_)) {}

  /// A place that is not among the two furthest is not so further left either, which ends a walk.
  void enter(Span range) {
    for_each_segment(range, [&](Span segment) {
      for (; segment.size() > 0; --segment.end) {
        const auto size = static_cast<std::uint32_t>(segment.size());
        const std::atomic_ref entry(furthest_[context_at(segment.end - 1)]);
        TopTwo top = entry.load(std::memory_order_relaxed);
        do {
          if (size <= top.second) return;
        } while (!entry.compare_exchange_weak(
            top, {std::max(top.first, size), std::min(top.first, size)}));
      }
    });
  }

  /// How often each context occurs, up to twice.
  Column<std::uint8_t> counts() const {
    Column<std::uint8_t> counts(furthest_.size());
    std::ranges::transform(furthest_, counts.begin(), [](TopTwo top) {
      return static_cast<std::uint8_t>((top.first > 0 ? 1 : 0) + (top.second > 0 ? 1 : 0));
    });
    return counts;
  }

  /// Short repeats raise `lengths`, and with an `order` the long ones go to `found`.
  void answer(Span range, const PrefixCounts& prefixes, const AnchorOrder* order,
              std::uint8_t* lengths, std::vector<Span>& found) const {
    std::size_t before = order != nullptr ? order->positions.count_below(range.begin) : 0;
    for_each_segment(range, [&](const Span segment) {
      if (order != nullptr) {
        const std::uint64_t reach = order->reach_before(before);
        before += surprises_.contains(segment.end - 1) ? 1 : 0;
        if (reach >= segment.end - 1 + context_) return;
      }
      const std::size_t found_before = found.size();
      std::uint64_t last_begin = segment.end;
      for (std::uint64_t end = segment.end; last_begin > segment.begin; --end) {
        const std::uint64_t context = context_at(end - 1);
        const std::uint64_t second = furthest_[context].second;
        const Span repeat =
            second == 0 ? Span{end - 1, end - 1 + prefixes.alone_in(context)}
                        : Span{end - std::min(end - segment.begin, second), end - 1 + context_};
        if (repeat.size() <= UINT8_MAX) {
          lengths[repeat.begin] =
              std::max(lengths[repeat.begin], static_cast<std::uint8_t>(repeat.size()));
        } else if (order != nullptr && repeat.begin < last_begin) {
          found.push_back(repeat);
        }
        last_begin = repeat.begin;
      }
      std::reverse(found.begin() + found_before, found.end());
    });
  }

 private:
  /// Contexts from the start of a segment up to a place, with its own. 0 if there is none.
  struct alignas(8) TopTwo {
    std::uint32_t first;
    std::uint32_t second;
  };

  std::uint64_t context_at(std::uint64_t position) const {
    return text_.ahead(position) >> (64 - text_.to_bits(context_));
  }

  /// Calls `visit(segment)` for the segments whose last context is in `range`.
  template <class Visit>
  void for_each_segment(Span range, const Visit& visit) const {
    text_.for_each_stretch(range, [&](Span part, Span stretch) {
      if (stretch.size() < context_) return;
      const std::uint64_t last = stretch.end - context_;
      const bool has_last = last >= part.begin && last < part.end;
      // Only a part in which a segment ends looks back, so no position is passed twice.
      if (!has_last && surprises_.past_last(part) == part.begin) return;
      std::uint64_t begin = surprises_.past_last({stretch.begin, part.begin});
      surprises_.for_each(part, [&](std::uint64_t surprise) {
        visit(Span{std::exchange(begin, surprise + 1), surprise + 1});
      });
      if (has_last) visit(Span{begin, last + 1});
    });
  }

  const Text& text_;
  const PositionSet& surprises_;
  unsigned context_;
  Column<TopTwo> furthest_;  // By context.
};

}  // namespace

Column<Span> add_foreseen_repeats(const Text& text, const Surprises& surprises,
                                  const AnchorOrder* order, Team& team, std::uint8_t* lengths) {
  Segments segments(text, surprises);
  team.run_ranges(text.size(), 0.05, [&](Span range, unsigned) {
    run_with(team.isa(), [&] { segments.enter(range); });
  });
  const PrefixCounts prefixes(text, surprises.context, segments.counts(), team);
  prefixes.answer_stubs(lengths, team);
  return gather<Span>(team, text.input_size(), [&](Span range, auto& found) {
    run_with(team.isa(), [&] { segments.answer(range, prefixes, order, lengths, found); });
  });
}

}  // namespace bearings::repeats
