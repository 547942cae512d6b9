#pragma once

#include <bearings/bounce.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "explain/chart.hpp"

namespace bearings::explain {

inline constexpr std::size_t most_drawn_ants = 100;

/// "3 ants on a ring of 8, until time 5".
std::string ants_title(std::uint64_t count, const World& world);

/// An axis of positions. Doubles cannot tell neighbours apart far from 0, so it may count from an
/// origin, which its label then gives.
struct PositionAxis {
  PositionAxis(std::string label, std::int64_t low, std::int64_t high);

  std::int64_t origin;
  Axis axis;
};

/// An SVG diagram of the paths of up to `most_drawn_ants` ants. `marked` counts from 0. A long
/// time is cut short, and the picture says so.
std::string space_time_diagram(std::span<const std::int64_t> positions,
                               std::span<const std::int8_t> directions, const World& world,
                               std::optional<std::uint64_t> marked);

}  // namespace bearings::explain
