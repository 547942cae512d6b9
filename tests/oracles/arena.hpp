#pragma once

#include <bearings/bounce.hpp>
#include <cstdint>
#include <map>
#include <ostream>
#include <vector>

namespace bearings::oracles {

struct Walker {
  std::int64_t position = 0;
  int direction = 1;
  std::int64_t collisions = 0;
  std::int64_t fell_at = Outcome::not_fallen;

  bool operator==(const Walker&) const = default;

  friend std::ostream& operator<<(std::ostream& out, const Walker& ant) {
    return out << ant.position << (ant.direction > 0 ? 'R' : 'L') << " hit " << ant.collisions
               << " fell " << ant.fell_at;
  }
};

/// The ants after `world.time`, moved half a unit at a time by the rules as they are stated.
inline std::vector<Walker> walk(std::vector<Walker> ants, const World& world) {
  const std::int64_t end = 2 * world.length;
  for (Walker& ant : ants) ant.position *= 2;
  for (std::int64_t tick = 0; tick <= 2 * world.time.value_or(0); ++tick) {
    std::map<std::int64_t, Walker*> standing;
    for (Walker& ant : ants) {
      if (ant.fell_at != Outcome::not_fallen) continue;
      if (tick > 0) ant.position += ant.direction;
      if (world.arena == Arena::ring) ant.position = (ant.position + end) % end;
      const bool faces_out = ant.position == (ant.direction > 0 ? end : 0);
      if (faces_out && world.arena == Arena::walls) ant.direction = -ant.direction;
      if (faces_out && world.arena == Arena::stick) ant.fell_at = tick / 2;
      const auto [spot, alone] = standing.emplace(ant.position, &ant);
      if (alone) continue;
      for (Walker* met : {&ant, spot->second}) {
        met->direction = -met->direction;
        ++met->collisions;
      }
    }
  }
  for (Walker& ant : ants) ant.position /= 2;
  return ants;
}

}  // namespace bearings::oracles
