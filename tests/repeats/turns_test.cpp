#include <gtest/gtest.h>

#include <bearings/turns.hpp>

#include "oracles/driver.hpp"
#include "repeats/by_suffix_array.hpp"

namespace bearings {
namespace {

TEST(Turns, EqualsTheDriverOnEveryShortRoad) {
  for (unsigned size = 1; size <= 14; ++size) {
    for (unsigned pattern = 0; pattern < 1U << size; ++pattern) {
      const std::string road = oracles::road_of(size, pattern);
      ASSERT_EQ(turns(road), oracles::turns_by_driving(road)) << road;
    }
  }
}

}  // namespace
}  // namespace bearings
