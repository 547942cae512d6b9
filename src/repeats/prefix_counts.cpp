#include "repeats/prefix_counts.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

namespace bearings::repeats {

template <class Visit>
void PrefixCounts::for_each_stub(std::uint64_t end, Team& team, const Visit& visit) const {
  const auto bounds = text_.bounds();
  team.for_each_index(std::ranges::lower_bound(bounds, end) - bounds.begin(), [&](std::size_t i) {
    const std::uint64_t barrier = bounds[i + 1];
    for (auto size = std::min<std::uint64_t>(barrier - bounds[i], depth_ - 1); size > 0; --size) {
      const std::uint64_t root = std::uint64_t{1} << text_.to_bits(size);
      if (!visit(Span{barrier - size, barrier}, root | (text_.behind(barrier) & (root - 1)))) break;
    }
  });
}

PrefixCounts::PrefixCounts(const Text& text, unsigned depth, std::span<const std::uint8_t> sizes,
                           Team& team)
    : text_(text), depth_(depth), counts_(2 * sizes.size()) {
  std::uint8_t* const counts = counts_.data();
  std::ranges::copy(sizes, counts + sizes.size());
  // Two stretches that end with a stub also end with all shorter ones.
  for_each_stub(text.size(), team, [&](Span, std::uint64_t node) {
    const std::atomic_ref count(counts[node]);
    std::uint8_t seen = count.load(std::memory_order_relaxed);
    while (seen < 2 && !count.compare_exchange_weak(seen, seen + 1)) continue;
    return seen < 2;
  });
  for (std::size_t level = sizes.size() / 2; level > 0; level /= 2) {
    BEARINGS_NO_OVERLAP
    for (std::size_t node = level; node < 2 * level; ++node) {
      const auto sum =
          static_cast<std::uint8_t>(counts[node] + counts[2 * node] + counts[2 * node + 1]);
      counts[node] = std::min<std::uint8_t>(sum, 2);
    }
  }
}

std::uint8_t PrefixCounts::repeated(std::uint64_t node) const {
  while (node > 1 && counts_[node] < 2) node /= 2;
  return static_cast<std::uint8_t>(text_.to_letters(std::bit_width(node) - 1));
}

void PrefixCounts::answer_stubs(std::uint8_t* lengths, Team& team) const {
  for_each_stub(text_.input_size(), team, [&](Span stub, std::uint64_t node) {
    lengths[stub.begin] = repeated(node);
    return counts_[node] < 2;
  });
}

}  // namespace bearings::repeats
