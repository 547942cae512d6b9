#include "repeats/tuning.hpp"

#include <algorithm>

namespace bearings::repeats {
namespace {

/// The least period of 64 turns, or 0 if it is not below 16.
unsigned short_period(std::uint64_t turns) {
  for (unsigned period = 1; period < 16; ++period) {
    if ((turns ^ turns << period) >> period == 0) return period;
  }
  return 0;
}

}  // namespace

Tuning choose_tuning(const Letters& letters) {
  // Dense anchors on two strands would take too much memory.
  if (letters.letter_bits() > 1) return {};
  const auto words = letters.words();
  const std::size_t samples = std::min<std::size_t>(words.size(), 256);
  std::size_t runs = 0;
  Tuning dense{.gram = 16, .spread = 24};
  for (std::size_t i = 0; i < samples; ++i) {
    const unsigned period = short_period(words[i * words.size() / samples]);
    runs += period > 0 ? 1 : 0;
    if (period > dense.period()) dense = {.gram = 32, .spread = 32};
  }
  return 12 * runs > samples ? dense : Tuning{};
}

}  // namespace bearings::repeats
