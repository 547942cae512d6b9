#pragma once

#include <algorithm>
#include <array>
#include <bearings/column.hpp>
#include <bit>
#include <cstdint>
#include <span>

#include "reads/row_layout.hpp"

namespace bearings::reads {

/// The distinct rows of a group of seeds. A copy only adds to a row's weight, so a thousand copies
/// cost no more comparisons than one.
class RowTable {
 public:
  /// Bit r of a mask is about read r of the row.
  struct Row {
    std::uint64_t first;   ///< Where one copy starts in the text.
    std::uint32_t weight;  ///< Copies that count as matches.
    std::uint32_t whole;   ///< Reads that cross no barrier.
    std::uint32_t asked;   ///< Reads whose matches are sought.
    std::uint32_t found;   ///< Reads that have a match in another row.
  };

  static constexpr std::size_t batch_size = 64;

  explicit RowTable(const Text& text) : text_(text) {}

  /// The memory that a row takes.
  static std::uint64_t row_bytes(const RowLayout& layout) {
    return sizeof(Row) + layout.size * sizeof(Planes) + (layout.window + 4) * sizeof(std::uint32_t);
  }

  /// Empties the table, and makes room for `rows`.
  void reset(const RowLayout& layout, std::size_t rows) {
    layout_ = &layout;
    size_ = 0;
    slot_shift_ = std::countl_zero(rows) - (rows < 1 << 13 ? 3 : 1);  // Sparse while in the cache.
    slot_mask_ = ~0ULL >> slot_shift_;
    const auto reserve = [](auto& column, std::size_t size) {
      if (size > column.size()) column.resize(std::max<std::size_t>(size, 4096));
    };
    reserve(rows_, rows);
    reserve(words_, (rows + batch_size) * layout.size);
    reserve(matches_, rows * layout.window);
    reserve(slots_, slot_mask_ + 1);
    std::fill_n(slots_.data(), slot_mask_ + 1, 0);
  }

  /// Loads the row of each of a `batch`, which has its `first` and `whole`, and sets its `row` to
  /// the index of that, which is added if it is new. `Words` is the layout's size, or 0.
  template <class Cpu, std::size_t Words, class Copy>
  BEARINGS_KERNEL void find(std::span<Copy> batch) {
    const RowLayout& layout = *layout_;
    const std::size_t size = Words == 0 ? layout.size : Words;
    const std::uint64_t slot_mask = slot_mask_;
    Planes* const words = words_.data();
    std::uint32_t* const slots = slots_.data();
    Row* const rows = rows_.data();

    // All are loaded before any is looked up, so that a branch gone wrong holds up no load.
    std::array<std::uint64_t, batch_size> hashes;
    const Planes* loaded = words + size_ * size;
    for (std::size_t i = 0, at = size_ * size; i < batch.size(); ++i) {
      std::uint64_t hash = batch[i].whole;
      for (std::size_t word = 0; word < size; ++word) {
        words[at] = layout.load(text_, batch[i].first, word);
        hash = (std::rotl(hash, 23) ^ words[at++].both) * 0x9E3779B97F4A7C15;
      }
      hashes[i] = hash >> slot_shift_;
      __builtin_prefetch(slots + hashes[i]);
    }
    std::uint32_t count = size_;
    for (std::size_t i = 0; i < batch.size(); ++i, loaded += size) {
      Copy& copy = batch[i];
      const auto is_same = [&](std::uint32_t row) BEARINGS_KERNEL {
        std::uint64_t difference = rows[row].whole ^ copy.whole;
        for (std::size_t word = 0; word < size; ++word)
          difference |= loaded[word].both ^ words[row * size + word].both;
        return difference == 0 && (Words == 1 || layout.mismatches_in_middle<Cpu>(
                                                     text_, copy.first, rows[row].first, 1) == 0);
      };
      std::uint64_t slot = hashes[i];
      while (slots[slot] != 0 && !is_same(slots[slot] - 1)) slot = (slot + 1) & slot_mask;
      if (slots[slot] == 0) {
        for (std::size_t word = 0; word < size; ++word) words[count * size + word] = loaded[word];
        rows[count] = {copy.first, 0, copy.whole, 0, 0};
        slots[slot] = ++count;
      }
      copy.row = slots[slot] - 1;
    }
    size_ = count;
  }

  const Text& text() const { return text_; }
  const RowLayout& layout() const { return *layout_; }
  std::uint32_t size() const { return size_; }
  Row& operator[](std::uint32_t index) { return rows_[index]; }
  const Planes* words(std::uint32_t index) const { return &words_[index * layout_->size]; }

  /// Of some of a row's columns. The top bits are the best mixed.
  std::uint64_t hash(std::uint32_t index, const ColumnMask& columns) const {
    const Planes* const row = words(index);
    std::uint64_t mixed = 0;
    for (std::size_t word = 0; word < layout_->size; ++word) {
      mixed ^= row[word].both & columns[word] * 0x100000001ULL;
      mixed = (mixed ^ mixed >> 31) * 0x9E3779B97F4A7C15;
    }
    return mixed;
  }

  /// For each read that the row has `found`, the weight of its matches.
  std::uint32_t* matches(std::uint32_t index) {
    return &matches_[std::size_t{index} * layout_->window];
  }

 private:
  const Text& text_;
  const RowLayout* layout_ = nullptr;
  std::uint32_t size_ = 0;
  Column<Row> rows_;
  Column<Planes> words_;
  Column<std::uint32_t> matches_;
  Column<std::uint32_t> slots_;  // Open addressing: an index plus 1. Half or more are free.
  int slot_shift_ = 0;
  std::uint64_t slot_mask_ = 0;
};

}  // namespace bearings::reads
