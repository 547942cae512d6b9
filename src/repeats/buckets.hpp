#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "repeats/bucket_solver.hpp"
#include "repeats/keys.hpp"
#include "repeats/text.hpp"
#include "support/flags.hpp"

namespace bearings::repeats {

/// Assigns each suffix to a bucket by its first `depth` letters, at most 16 bits. A suffix that is
/// shorter than that, a stub, is in no bucket.
class Buckets {
 public:
  Buckets(const Text& text, unsigned depth)
      : text_(text), depth_(depth), bits_(static_cast<unsigned>(text.to_bits(depth))) {}

  unsigned depth() const { return depth_; }
  unsigned bits() const { return bits_; }
  std::size_t count() const { return std::size_t{1} << bits_; }

  /// Adds the suffixes that start in `spans` to `sizes`, by bucket.
  void add_sizes(std::span<const Span> spans, std::uint64_t* sizes) const {
    const unsigned shift = 16 - bits_;
    for_each_block(spans, [&](Span block, Span, const Pieces& pieces) {
      for (std::size_t i = 0; i < block.size(); ++i) ++sizes[pieces[i] >> shift];
    });
  }

  /// Calls `take(bucket, word)` for each suffix that starts in `spans` and is in one of the buckets
  /// `wanted`, in order of position. The word is as BucketSolver takes it.
  template <class Take>
  void for_each_word(std::span<const Span> spans, Span wanted, const Take& take) const {
    const Payload payload(text_);
    const LetterKeys keys(text_, payload.bits());
    const unsigned letter_bits = text_.letter_bits();
    const unsigned bits = bits_;
    const auto lowest = static_cast<std::uint16_t>(wanted.begin << (16 - bits));
    const auto width = static_cast<std::uint16_t>((wanted.size() << (16 - bits)) - 1);
    alignas(64) std::array<std::uint8_t, block_size> flags{};
    for_each_block(spans, [&](Span block, Span stretch, const Pieces& pieces) {
      for (std::size_t i = 0; i < block.size(); ++i) {
        flags[i] = static_cast<std::uint16_t>(pieces[i] - lowest) <= width;
      }
      const auto take_at = [&](std::uint64_t position, bool first, std::uint64_t room) {
        const std::uint64_t from_before = text_.ahead(position - 1);
        const std::uint64_t letters = from_before << letter_bits;
        const std::uint64_t before = first ? payload.barrier() : from_before >> (64 - letter_bits);
        take(letters >> (64 - bits),
             keys.make(letters << bits, room) | payload.make(position, before));
      };
      // Away from barriers every key is full, which the compiler can use.
      if (block.begin > stretch.begin && block.end + 64 <= stretch.end) {
        for_each_flag(flags.data(), block.size(),
                      [&](std::size_t i) { take_at(block.begin + i, false, UINT64_MAX); });
      } else {
        for_each_flag(flags.data(), block.size(), [&](std::size_t i) {
          const std::uint64_t position = block.begin + i;
          take_at(position, position == stretch.begin, stretch.end - position - depth_);
        });
      }
    });
  }

 private:
  static constexpr std::size_t block_size = 2048;
  using Pieces = std::array<std::uint16_t, block_size + Text::piece_slack>;

  template <class Visit>
  void for_each_block(std::span<const Span> spans, const Visit& visit) const {
    alignas(64) Pieces pieces;
    for (const Span& span : spans) {
      text_.for_each_stretch(span, [&](Span part, Span stretch) {
        if (stretch.size() < depth_) return;
        const std::uint64_t end = std::min(part.end, stretch.end - depth_ + 1);
        for (std::uint64_t begin = part.begin; begin < end; begin += block_size) {
          const Span block{begin, std::min(end, begin + block_size)};
          text_.read_pieces(begin, block.size(), pieces.data());
          visit(block, stretch, pieces);
        }
      });
    }
  }

  const Text& text_;
  unsigned depth_;
  unsigned bits_;
};

}  // namespace bearings::repeats
