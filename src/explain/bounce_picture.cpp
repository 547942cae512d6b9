#include "explain/bounce_picture.hpp"

#include <algorithm>

#include "explain/space_time.hpp"
#include "explain/summary.hpp"

namespace bearings::explain {

std::string bounce_picture(std::span<const std::int64_t> positions,
                           std::span<const std::int8_t> directions, const World& world,
                           const Outcome& outcome) {
  if (positions.size() <= most_drawn_ants) {
    return space_time_diagram(positions, directions, world, {});
  }
  const auto [low, high] = std::ranges::minmax(positions);
  const PositionAxis starts("starting position", low, high);
  Summary summary(starts.axis, "collisions");
  for (std::size_t ant = 0; ant < positions.size(); ++ant) {
    summary.add(static_cast<double>(positions[ant] - starts.origin),
                static_cast<double>(outcome.collisions[ant]));
  }
  return summary.draw(ants_title(positions.size(), world));
}

}  // namespace bearings::explain
