#include "support/word_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#ifdef __x86_64__
#include "support/word_sort_avx512.hpp"
#endif

namespace bearings {
namespace {

struct PortableKernels {
  static constexpr std::size_t leaf_size = 4096;
  static constexpr std::size_t few = 24;

  /// Deals the words into about one bin each, by value, and then the crowded bins again.
  static void spread(std::uint64_t* words, std::size_t size, std::uint64_t* spare) {
    std::uint64_t least = words[0];
    std::uint64_t most = words[0];
    for (std::size_t i = 0; i < size; ++i) {
      least = std::min(least, words[i]);
      most = std::max(most, words[i]);
    }
    if (least == most) return;
    const int shift = std::max(0, std::countl_zero(size - 1) - std::countl_zero(most - least));
    const auto bin_of = [&](std::uint64_t word) { return (word - least) >> shift; };
    const std::size_t bins = bin_of(most) + 1;
    std::array<std::uint16_t, leaf_size> ends;
    std::fill_n(ends.begin(), bins, 0);
    for (std::size_t i = 0; i < size; ++i) ++ends[bin_of(spare[i] = words[i])];
    std::uint16_t total = 0;
    std::uint16_t fullest = 0;
    for (std::size_t bin = 0; bin < bins; ++bin) {
      fullest = std::max(fullest, ends[bin]);
      total += std::exchange(ends[bin], total);
    }
    for (std::size_t i = 0; i < size; ++i) words[ends[bin_of(spare[i])]++] = spare[i];
    if (fullest <= few) return;
    for (std::size_t bin = 0, begin = 0; bin < bins; begin = ends[bin++]) {
      if (ends[bin] - begin > few) spread(words + begin, ends[bin] - begin, spare);
    }
  }

  static void sort_leaf(std::uint64_t* words, std::size_t size) {
    if (size > few) {
      std::array<std::uint64_t, leaf_size> spare;
      spread(words, size, spare.data());
    }
    // An insertion sort whose first step, usually the only one, takes no branch.
    for (std::size_t i = 1; i < size; ++i) {
      const std::uint64_t word = std::min(words[i], words[i - 1]);
      words[i] = std::max(words[i], words[i - 1]);
      std::size_t slot = i - 1;
      for (; slot > 0 && words[slot - 1] > word; --slot) words[slot] = words[slot - 1];
      words[slot] = word;
    }
  }

  static std::size_t partition(std::uint64_t* words, std::size_t size, std::uint64_t pivot) {
    std::size_t small = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint64_t word = words[i];
      words[i] = words[small];
      words[small] = word;
      small += word < pivot ? 1 : 0;
    }
    return small;
  }

  static std::uint64_t choose_pivot(const std::uint64_t* words, std::size_t size) {
    std::array<std::uint64_t, 15> sample{};
    for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = words[size / 16 * (i + 1)];
    sort_leaf(sample.data(), sample.size());
    return sample[sample.size() / 2];
  }
};

/// Quicksort down to the kernels' leaves. Past `levels` bad pivots it hands over to std::sort.
template <class Kernels>
void quicksort(std::uint64_t* words, std::size_t size, int levels) {
  while (size > Kernels::leaf_size) {
    if (--levels < 0) return std::sort(words, words + size);
    const std::size_t small = Kernels::partition(words, size, Kernels::choose_pivot(words, size));
    quicksort<Kernels>(words, small, levels);
    words += small;
    size -= small;
  }
  Kernels::sort_leaf(words, size);
}

}  // namespace

void sort_words(std::span<std::uint64_t> words, [[maybe_unused]] Isa isa) {
  const int levels = 2 * (64 - std::countl_zero(words.size()));
#ifdef __x86_64__
  if (isa == Isa::avx512) return quicksort<avx512::Kernels>(words.data(), words.size(), levels);
#endif
  quicksort<PortableKernels>(words.data(), words.size(), levels);
}

}  // namespace bearings
