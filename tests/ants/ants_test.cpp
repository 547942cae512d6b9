#include <gtest/gtest.h>

#include <bearings/ants.hpp>

#include "generate/families.hpp"
#include "oracles/ant_walk.hpp"
#include "oracles/driver.hpp"

namespace bearings {
namespace {

std::vector<std::uint32_t> ants_by_walking(const std::string& directions) {
  std::vector<std::uint32_t> counts;
  for (const auto& meetings : oracles::walk_ants(directions)) {
    counts.push_back(static_cast<std::uint32_t>(meetings.size()));
  }
  return counts;
}

TEST(Ants, EqualsTheWalkOnEveryShortRow) {
  for (unsigned size = 1; size <= 14; ++size) {
    for (unsigned pattern = 0; pattern < 1U << size; ++pattern) {
      const std::string directions = oracles::road_of(size, pattern);
      ASSERT_EQ(ants(directions), ants_by_walking(directions)) << directions;
    }
  }
}

TEST(Ants, EqualsTheWalkAcrossWordBoundaries) {
  for (const char* family : {"random", "converging", "alternating"}) {
    for (const std::size_t size : {63, 64, 65, 127, 128, 129}) {
      const std::string directions = generate::letters(generate::family_named(family), size);
      ASSERT_EQ(ants(directions), ants_by_walking(directions)) << directions;
    }
  }
}

}  // namespace
}  // namespace bearings
