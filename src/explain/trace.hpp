#pragma once

#include <bearings/bounce.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace bearings::explain {

enum class Event { start, collision, wall, leaves_ring, enters_ring, fall, stop };

/// Time and place are doubled, which makes them whole.
struct Waypoint {
  Event event;
  std::int64_t twice_time;
  std::int64_t twice_place;
};

/// The path of each ant, in the order given, from time 0 to `until`. Unlike `bounce`, this visits
/// every event, in O(n) time each, so it is only for what fits in a picture.
std::vector<std::vector<Waypoint>> trace_ants(std::span<const std::int64_t> positions,
                                              std::span<const std::int8_t> directions,
                                              const World& world, std::int64_t until);

}  // namespace bearings::explain
