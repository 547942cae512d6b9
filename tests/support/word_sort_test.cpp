#include "support/word_sort.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace bearings {
namespace {

TEST(WordSort, EqualsStdSortWithEachInstructionSet) {
  std::mt19937_64 random(1);
  for (const Isa isa : {Isa::portable, best_isa()}) {
    for (std::size_t size = 0; size < 40'000; size += size < 300 ? 1 : size / 3) {
      for (const char shape : {'r', 'd', 's', 'a', 'z', 'm'}) {
        std::vector<std::uint64_t> words(size);
        for (std::size_t i = 0; i < size; ++i) {
          const std::uint64_t word = random();
          words[i] = shape == 'd'   ? word % 5           // Duplicates.
                     : shape == 's' ? word >> word % 64  // Skewed.
                     : shape == 'a' ? i
                     : shape == 'z' ? size - i
                     : shape == 'm' ? UINT64_MAX
                                    : word;
        }
        auto expected = words;
        std::ranges::sort(expected);
        sort_words(words, isa);
        ASSERT_EQ(words, expected) << size << " words of shape " << shape;
      }
    }
  }
}

}  // namespace
}  // namespace bearings
