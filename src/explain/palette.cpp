#include "explain/palette.hpp"

#include <algorithm>
#include <cmath>

namespace bearings::explain {

std::string scale_colour(double share) {
  constexpr std::array<std::array<double, 3>, 5> stops = {
      {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}};
  constexpr std::string_view digits = "0123456789abcdef";
  const double along = share * (stops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const auto level =
        std::lround(std::lerp(stops.at(stop).at(channel), stops.at(stop + 1).at(channel),
                              along - static_cast<double>(stop)));
    colour += {digits[level / 16], digits[level % 16]};
  }
  return colour;
}

}  // namespace bearings::explain
