#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "repeats/keys.hpp"
#include "repeats/text.hpp"
#include "repeats/tuning.hpp"

namespace bearings::repeats {

/// The low bits of a suffix's sort word: its position, then the letter before it.
class Payload {
 public:
  explicit Payload(const Text& text)
      : barrier_(1U << text.letter_bits()),
        before_bits_(text.letter_bits() + 1),
        bits_(64 - std::countl_zero(text.size()) + before_bits_) {}

  unsigned bits() const { return bits_; }

  /// What comes before the first letter of a stretch. It differs even from itself.
  std::uint64_t barrier() const { return barrier_; }

  std::uint64_t make(std::uint64_t position, std::uint64_t before) const {
    return position << before_bits_ | before;
  }
  std::uint64_t of(std::uint64_t word) const { return word & ((1ULL << bits_) - 1); }
  std::uint64_t position(std::uint64_t word) const { return of(word) >> before_bits_; }

  /// Whether two suffixes follow different letters, so that what they share starts with them.
  bool part_behind(std::uint64_t a, std::uint64_t b) const {
    return (((a ^ b) | (a & barrier_)) & (2 * barrier_ - 1)) != 0;
  }

 private:
  std::uint64_t barrier_;
  unsigned before_bits_;
  unsigned bits_;
};

/// Finds the short repeats among suffixes that begin alike. One for each thread.
///
/// A match between suffixes that follow the same letter is part of a match that starts one position
/// earlier. So it is not recorded, and ties in which all follow the same letter are not broken.
class alignas(128) BucketSolver {
 public:
  /// Raises `lengths`, which is indexed by position.
  BucketSolver(const Text& text, const Tuning& tuning, std::uint8_t* lengths);

  /// `words` are LetterKeys and Payloads of suffixes that share `depth` letters before their keys.
  void solve(std::span<std::uint64_t> words, unsigned depth);

 private:
  struct Tie {
    std::span<std::uint64_t> words;
    unsigned depth;
  };

  template <class Keys>
  void scan(std::span<std::uint64_t> sorted, unsigned depth, const Keys& keys);
  void consider(const Tie& tie);
  void break_ties();
  void break_tie(const Tie& tie);
  void record(std::uint64_t word, std::uint64_t length, bool wanted);
  void flush();

  const Text& text_;
  const Tuning& tuning_;
  Payload payload_;
  std::uint8_t* lengths_;

  // Work waits in these, so that the cache misses of many items overlap.
  std::vector<Tie> ties_;
  std::array<std::uint64_t, 1024> records_{};
  std::size_t record_count_ = 0;
};

}  // namespace bearings::repeats
