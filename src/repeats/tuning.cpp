#include "repeats/tuning.hpp"

#include <algorithm>

namespace bearings::repeats {
namespace {

bool is_run(std::uint64_t turns) {
  for (unsigned period = 1; period <= 16; ++period) {
    if ((turns ^ turns << period) >> period == 0) return true;
  }
  return false;
}

}  // namespace

Tuning choose_tuning(const Letters& letters) {
  // Dense anchors on two strands would take too much memory.
  if (letters.letter_bits() > 1) return {};
  const auto words = letters.words();
  const std::size_t samples = std::min<std::size_t>(words.size(), 256);
  std::size_t runs = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    runs += is_run(words[i * words.size() / samples]) ? 1 : 0;
  }
  return 12 * runs > samples ? Tuning{.gram = 32, .spread = 32} : Tuning{};
}

}  // namespace bearings::repeats
