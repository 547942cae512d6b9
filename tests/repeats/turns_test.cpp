#include <gtest/gtest.h>

#include <algorithm>
#include <bearings/error.hpp>
#include <bearings/turns.hpp>
#include <stdexcept>
#include <string>

#include "divsufsort_pipeline.hpp"
#include "generate/families.hpp"
#include "oracles/driver.hpp"

namespace bearings {
namespace {

std::string road_from(const std::string& family, std::uint64_t size) {
  return generate::letters(generate::family_named(family), size, 1);
}

TEST(Turns, EqualsTheDriverOnEveryShortRoad) {
  for (unsigned size = 1; size <= 14; ++size) {
    for (unsigned pattern = 0; pattern < 1U << size; ++pattern) {
      const std::string road = oracles::road_of(size, pattern);
      ASSERT_EQ(turns(road), oracles::turns_by_driving(road)) << road;
    }
  }
}

TEST(Turns, EqualsDivsufsortOnEveryFamilyAtContestSize) {
  for (const auto& family : generate::families()) {
    const std::string road = generate::letters(family, 500'000, 1);
    EXPECT_TRUE(turns(road, {.threads = 3}) == bench::turns_by_divsufsort(road)) << family.name;
  }
}

TEST(Turns, TheAmountThatARefusalNamesIsEnough) {
  const std::string road = road_from("biased", 1'000'000);
  std::string message;
  try {
    turns(road, {.memory = 1 << 20});
  } catch (const MemoryError& error) {
    message = error.what();
  }
  const std::string start = "this input needs ";
  ASSERT_TRUE(message.starts_with(start)) << message;
  const std::uint64_t mebibytes = std::stoull(message.substr(start.size()));
  EXPECT_TRUE(turns(road, {.memory = mebibytes << 20}) == turns(road));
}

TEST(Turns, ReportsProgressInOrderAndCanBeCancelled) {
  const std::string road = road_from("random", 300'000);
  std::vector<double> shares;
  turns(road, {.threads = 1, .progress = [&](double share) { shares.push_back(share); }});
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_GT(shares.back(), 0.9);
  EXPECT_LE(shares.back(), 1);
  const auto cancel = [](double) { throw std::range_error("stop"); };
  EXPECT_THROW(turns(road, {.progress = cancel}), std::range_error);
}

}  // namespace
}  // namespace bearings
