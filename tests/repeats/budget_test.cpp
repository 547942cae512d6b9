#include "repeats/budget.hpp"

#include <gtest/gtest.h>

#include <bearings/error.hpp>

namespace bearings::repeats {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

Letters left_turns(std::size_t words) {
  Letters letters(1);
  for (std::size_t i = 0; i < words; ++i) letters.append(0, 64);
  return letters;
}

TEST(Budget, RefusesEachPhaseThatWouldPassTheLimit) {
  const Letters letters = left_turns(1 << 14);
  EXPECT_THROW(Budget(letters, Strands::forward, {}, 40 * mebibyte, 30 * mebibyte), MemoryError);
  Budget budget(letters, Strands::forward, {}, 40 * mebibyte, 0);
  EXPECT_THROW(budget.admit(mebibyte, 0), MemoryError);
  EXPECT_THROW(budget.admit(0, mebibyte), MemoryError);
  budget.admit(1000, 1000);
  budget.take(8 * mebibyte);
  EXPECT_THROW(budget.take(8 * mebibyte), MemoryError);
  EXPECT_EQ(budget.for_short_repeats(0) - budget.for_short_repeats(1000), 1000 * sizeof(Span));
  EXPECT_THROW(budget.for_short_repeats(mebibyte), MemoryError);
}

TEST(Budget, HoldsThreadsBackOnlyUnderATightLimit) {
  const Letters letters = left_turns(1 << 14);
  EXPECT_EQ(Budget(letters, Strands::forward, {}, 40 * mebibyte, 0).most_threads(), 3);
  EXPECT_GE(Budget(letters, Strands::forward, {}, 0, 0).most_threads(), 1024);
}

}  // namespace
}  // namespace bearings::repeats
