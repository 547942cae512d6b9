#include "repeats/tuning.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace bearings::repeats {
namespace {

constexpr unsigned longest_period = 15;

/// The least period at which all but `misses` of the bits of 64 letters recur, or 0 if none does.
/// DNA takes two words.
unsigned short_period(std::span<const std::uint64_t> words, unsigned letter_bits, int misses) {
  for (unsigned period = 1; period <= longest_period; ++period) {
    const unsigned shift = period * letter_bits;
    int found = 0;
    for (const std::uint64_t word : words) found += std::popcount((word ^ word << shift) >> shift);
    if (found <= misses) return period;
  }
  return 0;
}

}  // namespace

std::optional<Tuning> denser_for_runs(const Letters& letters, const Tuning& tuning) {
  if (!tuning.may_be_denser) return std::nullopt;
  const unsigned letter_bits = letters.letter_bits();
  const auto words = letters.words();
  const std::size_t samples = std::min<std::size_t>(words.size() / letter_bits, 256);
  std::size_t runs = 0;
  std::size_t noisy_runs = 0;
  Tuning dense = tuning;
  dense.gram = 16;
  dense.spread = 24;
  for (std::size_t i = 0; i < samples; ++i) {
    const auto sample = words.subspan(i * words.size() / samples, letter_bits);
    const unsigned period = short_period(sample, letter_bits, 0);
    runs += period > 0 ? 1 : 0;
    if (period > dense.period()) dense.gram = dense.spread = 32;
    // Dense anchors in random DNA cost more than in a road, so most of it must be nearly a run.
    noisy_runs += letter_bits == 1 || short_period(sample, letter_bits, 16) > 0 ? 1 : 0;
  }
  return 12 * runs > samples && 2 * noisy_runs > samples ? std::optional(dense) : std::nullopt;
}

}  // namespace bearings::repeats
