#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "support/buffer.hpp"

namespace bearings {

/// Reverses the order of the pairs of bits in a word.
inline std::uint64_t reverse_pairs(std::uint64_t word) {
  word = __builtin_bswap64(word);
  word = (word >> 4 & 0x0F0F0F0F0F0F0F0F) | (word & 0x0F0F0F0F0F0F0F0F) << 4;
  return (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
}

inline std::uint64_t reverse_bits(std::uint64_t word) {
  return reverse_pairs((word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1);
}

/// Letters of 1 bit (left 0, right 1) or 2 bits (A 0, C 1, G 2, T 3), packed from the top of each
/// word. Barriers take no position: they cut the letters into stretches, each under 2^32 long.
class Letters {
 public:
  explicit Letters(unsigned letter_bits) : letter_bits_(letter_bits) {}

  /// Adds the `count` letters at the top of `packed`, whose other bits are 0.
  void append(std::uint64_t packed, unsigned count) {
    const std::uint64_t word = size_ * letter_bits_ / 64;
    const unsigned used = size_ * letter_bits_ % 64;
    if (word + 1 == words_.size()) grow();
    words_[word] |= packed >> used;
    words_[word + 1] = packed << 1 << (63 - used);
    size_ += count;
  }

  /// Ends the current stretch, unless it is empty.
  void add_barrier() {
    if (size_ > (barriers_.empty() ? 0 : barriers_.back())) barriers_.push_back(size_);
  }

  unsigned operator[](std::uint64_t position) const {
    const std::uint64_t bit = position * letter_bits_;
    return static_cast<unsigned>(words_[bit / 64] << bit % 64 >> (64 - letter_bits_));
  }

  std::uint64_t size() const { return size_; }
  unsigned letter_bits() const { return letter_bits_; }
  /// The last word is never full.
  std::span<const std::uint64_t> words() const {
    return {words_.data(), size_ * letter_bits_ / 64 + 1};
  }

  /// The positions that follow a barrier, increasing. The last stretch needs none to end it.
  std::span<const std::uint64_t> barriers() const { return barriers_; }

 private:
  void grow() {
    Buffer<std::uint64_t> larger(4 * words_.size());
    std::ranges::copy(words_, larger.begin());
    words_ = std::move(larger);
  }

  unsigned letter_bits_;
  std::uint64_t size_ = 0;
  Buffer<std::uint64_t> words_{8};
  std::vector<std::uint64_t> barriers_;
};

}  // namespace bearings
