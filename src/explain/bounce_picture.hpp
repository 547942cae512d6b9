#pragma once

#include <bearings/bounce.hpp>
#include <cstdint>
#include <span>
#include <string>

namespace bearings::explain {

/// An SVG picture of a call to `bounce` and its `outcome`: a space-time diagram of up to 100 ants,
/// or a plot of collisions against starting position for more. O(n) time, whatever the world.
std::string bounce_picture(std::span<const std::int64_t> positions,
                           std::span<const std::int8_t> directions, const World& world,
                           const Outcome& outcome);

}  // namespace bearings::explain
