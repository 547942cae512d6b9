#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace bearings::repeats {

/// Fills `order` with the start of each suffix of `text`, smallest suffix first, by induced sorting
/// (Nong, Zhang and Chan). Symbols are below `alphabet`. O(n + alphabet) time.
///
/// A suffix rises if it is smaller than the next one. A valley rises, and the suffix before it does
/// not. The order of the valleys decides that of all the others.
inline void sort_suffixes(std::span<const std::uint32_t> text, std::uint32_t alphabet,
                          std::span<std::uint32_t> order) {
  const auto size = static_cast<std::uint32_t>(text.size());
  if (size == 0) return;
  std::vector<std::uint8_t> rises(size);
  for (std::uint32_t i = size - 1; i-- > 0;) rises[i] = text[i] < text[i + 1] + rises[i + 1];
  const auto is_valley = [&](std::uint32_t i) { return i > 0 && rises[i] > rises[i - 1]; };

  // Suffixes that begin with symbol c go in order[bucket[c]] to order[bucket[c + 1] - 1].
  std::vector<std::uint32_t> bucket(alphabet + 1);
  for (const std::uint32_t symbol : text) ++bucket[symbol + 1];
  std::partial_sum(bucket.begin(), bucket.end(), bucket.begin());

  // Suffix 0 puts nothing in place, so 0 also serves for an empty slot.
  const auto induce_from = [&](const std::vector<std::uint32_t>& seeds) {
    std::fill(order.begin(), order.end(), 0);
    std::vector<std::uint32_t> slot(bucket.begin() + 1, bucket.end());
    for (auto i = seeds.rbegin(); i != seeds.rend(); ++i) order[--slot[text[*i]]] = *i;
    slot.assign(bucket.begin(), bucket.end() - 1);
    order[slot[text[size - 1]]++] = size - 1;
    for (const std::uint32_t i : order) {
      if (i > 0 && !rises[i - 1]) order[slot[text[i - 1]]++] = i - 1;
    }
    slot.assign(bucket.begin() + 1, bucket.end());
    for (std::uint32_t rank = size; rank-- > 0;) {
      const std::uint32_t i = order[rank];
      if (i > 0 && rises[i - 1]) order[--slot[text[i - 1]]] = i - 1;
    }
  };

  std::vector<std::uint32_t> valleys;
  for (std::uint32_t i = 1; i < size; ++i) {
    if (is_valley(i)) valleys.push_back(i);
  }
  induce_from(valleys);  // Sorts the pieces of text that lead from each valley to the next.
  if (valleys.size() < 2) return;

  std::vector<std::uint32_t> sorted(valleys.size());
  std::copy_if(order.begin(), order.end(), sorted.begin(), is_valley);

  // Name the pieces by rank. Meanwhile order[i] is the index of the valley at i.
  for (std::uint32_t index = 0; index < valleys.size(); ++index) order[valleys[index]] = index;
  std::vector<std::uint32_t> names(valleys.size());
  std::uint32_t name_count = 0;
  std::span<const std::uint32_t> previous;
  for (const std::uint32_t i : sorted) {
    const std::uint32_t index = order[i];
    const std::uint32_t end = index + 1 < valleys.size() ? valleys[index + 1] : size;
    const auto piece = text.subspan(i, end - i);
    name_count += !std::equal(piece.begin(), piece.end(), previous.begin(), previous.end());
    names[index] = name_count - 1;
    previous = piece;
  }
  if (name_count < names.size()) {
    sort_suffixes(names, name_count, sorted);
    for (std::uint32_t& index : sorted) index = valleys[index];
  }
  induce_from(sorted);
}

}  // namespace bearings::repeats
