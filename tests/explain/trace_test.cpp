#include "explain/trace.hpp"

#include <gtest/gtest.h>

#include "oracles/arena.hpp"

namespace bearings::explain {
namespace {

/// Reads the state at the end off a path, checking that it is walked at unit speed.
oracles::Walker end_of(const std::vector<Waypoint>& path, int direction) {
  oracles::Walker ant{.position = path.back().twice_place / 2, .direction = direction};
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Waypoint& point = path[i];
    if (point.event == Event::enters_ring) continue;
    EXPECT_EQ(point.twice_place - path[i - 1].twice_place,
              ant.direction * (point.twice_time - path[i - 1].twice_time));
    if (point.event == Event::collision) ++ant.collisions;
    if (point.event == Event::collision || point.event == Event::wall) ant.direction *= -1;
    if (point.event == Event::fall) ant.fell_at = point.twice_time / 2;
  }
  return ant;
}

/// Each ternary digit of `layout` is a place: empty, or an ant that faces left or right.
void check_layout(int layout, int places, const World& world) {
  std::vector<std::int64_t> positions;
  std::vector<std::int8_t> directions;
  std::vector<oracles::Walker> ants;
  for (int place = places - 1; place >= 0; --place, layout /= 3) {
    if (layout % 3 == 0) continue;
    positions.push_back(place);
    directions.push_back(layout % 3 == 1 ? -1 : 1);
    ants.push_back({.position = place, .direction = directions.back()});
  }
  const auto paths = trace_ants(positions, directions, world, world.time.value_or(0));
  std::vector<oracles::Walker> ends;
  for (std::size_t ant = 0; ant < paths.size(); ++ant) {
    ends.push_back(end_of(paths[ant], directions[ant]));
    if (world.arena == Arena::ring) ends.back().position %= world.length;
  }
  ASSERT_EQ(ends, oracles::walk(ants, world)) << testing::PrintToString(ants);
}

TEST(Trace, EqualsTheWalkInEverySmallArena) {
  for (const Arena arena : {Arena::line, Arena::ring, Arena::walls, Arena::stick}) {
    for (int places = 2, layouts = 9; places <= 5; ++places, layouts *= 3) {
      const int length = arena == Arena::line ? 0 : arena == Arena::ring ? places : places - 1;
      for (int time = 0; time <= 2 * places + 1; ++time) {
        for (int layout = 1; layout < layouts; ++layout) {
          ASSERT_NO_FATAL_FAILURE(check_layout(layout, places, {arena, length, time}));
        }
      }
    }
  }
}

}  // namespace
}  // namespace bearings::explain
