#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bearings::oracles {

/// Time and place are doubled, which makes them whole. Ants count from 0 and start at x = 1.
struct Meeting {
  std::int64_t twice_time;
  std::int64_t twice_place;
  std::size_t partner;
  bool leaves_right;
};

/// Each ant's collisions, found by moving every ant half a unit at a time.
inline std::vector<std::vector<Meeting>> walk_ants(const std::string& directions) {
  std::vector<std::int64_t> places;
  std::vector<int> steps;
  for (const char letter : directions) {
    places.push_back(2 * std::ssize(places) + 2);
    steps.push_back(letter == 'L' ? -1 : 1);
  }
  std::vector<std::vector<Meeting>> meetings(directions.size());
  for (std::int64_t time = 1; time <= 2 * std::ssize(directions); ++time) {
    for (std::size_t ant = 0; ant < places.size(); ++ant) places[ant] += steps[ant];
    for (std::size_t ant = 0; ant < places.size(); ++ant) {
      for (std::size_t other = 0; other < places.size(); ++other) {
        if (other == ant || places[other] != places[ant]) continue;
        steps[ant] = -steps[ant];
        meetings[ant].push_back({time, places[ant], other, steps[ant] > 0});
      }
    }
  }
  return meetings;
}

}  // namespace bearings::oracles
