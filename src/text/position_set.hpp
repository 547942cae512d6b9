#pragma once

#include <algorithm>
#include <atomic>
#include <bearings/column.hpp>
#include <bit>
#include <cstdint>
#include <span>

#include "base/pages.hpp"
#include "base/span.hpp"
#include "simd/vector.hpp"

namespace bearings {

/// A bit for each position. The 64 positions before 0 and after the last may be named too. Threads
/// may read and add at once.
class PositionSet {
 public:
  PositionSet() = default;
  explicit PositionSet(std::uint64_t size) : words_(size / 64 + 4) {}

  static std::uint64_t bytes_for(std::uint64_t size) { return column_bytes(size / 8 + 32); }

  bool exists() const { return !words_.empty(); }

  bool contains(std::uint64_t position) const {
    return (cell(position / 64 + 1).load(std::memory_order_relaxed) >> position % 64 & 1) != 0;
  }

  /// Bit i is about `first` + i.
  std::uint64_t from(std::uint64_t first) const {
    const std::uint64_t word = (first + 64) / 64;
    return cell(word).load(std::memory_order_relaxed) >> first % 64 |
           cell(word + 1).load(std::memory_order_relaxed) << 1 << (~first % 64);
  }

  /// Where `range` has no more members: after its last, or at its start.
  std::uint64_t past_last(Span range) const {
    for (std::uint64_t end = range.end; end > range.begin;
         end -= std::min<std::uint64_t>(end, 64)) {
      const std::uint64_t marked = from(end - 64);
      if (marked != 0) return std::max(range.begin, end - std::countl_zero(marked));
    }
    return range.begin;
  }

  template <class Visit>
  void for_each(Span range, const Visit& visit) const {
    for (std::uint64_t first = range.begin; first < range.end; first += 64) {
      for (std::uint64_t marked = within(first, range.end); marked != 0; marked &= marked - 1)
        visit(first + std::countr_zero(marked));
    }
  }

  /// Takes a first part off `range`, and lists its members in `room` as offsets from its start.
  template <class Cpu>
  BEARINGS_KERNEL std::span<std::uint16_t> list(Span& range, std::span<std::uint16_t> room) const {
    using Offsets = simd::Vector<std::uint16_t, typename Cpu::Basic>;
    const std::uint64_t first = range.begin;
    const std::uint64_t length = std::min<std::uint64_t>(range.size(), 1 << 15);
    std::uint16_t* out = room.data();
    std::uint64_t done = 0;
    for (; done < length && out + 64 <= room.data() + room.size(); done += 64) {
      const std::uint64_t marked = within(first + done, first + length);
      for (unsigned bit = 0; bit < 64; bit += Offsets::size) {
        out = store_indices(out, Offsets(static_cast<std::uint16_t>(done + bit)),
                            static_cast<unsigned>(marked >> bit & ((1ULL << Offsets::size) - 1)));
      }
    }
    range.begin += std::min(done, length);
    return {room.data(), out};
  }

  void add(std::uint64_t first, std::uint64_t bits) {
    const std::uint64_t word = (first + 64) / 64;
    const std::uint64_t high = bits >> 1 >> (~first % 64);
    cell(word).fetch_or(bits << first % 64, std::memory_order_relaxed);
    if (high != 0) cell(word + 1).fetch_or(high, std::memory_order_relaxed);
  }

  /// The word that holds `position`, for a thread that has it to itself.
  std::uint64_t& own(std::uint64_t position) { return words_[position / 64 + 1]; }

  const void* address_of(std::uint64_t position) const { return &words_[(position + 64) / 64]; }

 private:
  std::uint64_t within(std::uint64_t first, std::uint64_t end) const {
    return end - first < 64 ? from(first) & ((1ULL << (end - first)) - 1) : from(first);
  }

  std::atomic_ref<std::uint64_t> cell(std::uint64_t word) const {
    return std::atomic_ref(words_[word]);
  }

  mutable Column<std::uint64_t> words_;
};

}  // namespace bearings
