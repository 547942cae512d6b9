#pragma once

#include <cstdint>
#include <random>
#include <string>

namespace bearings::generate {

/// The same draws for a seed on every platform: the standard fixes the engine, but not its
/// distributions. It does not fix the order of operands either, so draw once in an expression.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// A number from 0 to `bound` - 1.
  std::uint64_t below(std::uint64_t bound) { return engine_() % bound; }

  bool one_in(std::uint64_t odds) { return engine_() <= UINT64_MAX / odds; }

  /// `size` letters, L or P alike.
  std::string letters(std::size_t size) {
    std::string text(size, 'L');
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < size; ++i, bits >>= 1) {
      if (i % 64 == 0) bits = engine_();
      text[i] = "LP"[bits & 1];
    }
    return text;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace bearings::generate
