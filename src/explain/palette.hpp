#pragma once

#include <array>
#include <string>
#include <string_view>

namespace bearings::explain {

// Okabe and Ito's colours, which colour-blind readers can tell apart.
inline constexpr std::string_view blue = "#0072b2";
inline constexpr std::string_view vermilion = "#d55e00";
inline constexpr std::array<std::string_view, 6> distinct_colours = {
    blue, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", vermilion};

// Backgrounds.
inline constexpr std::string_view pale_blue = "#b9d9ec";
inline constexpr std::string_view pale_vermilion = "#ffc09a";
inline constexpr std::string_view pale_grey = "#e4e4e4";

/// The colour at `share`, from 0 to 1, of a scale after Smith and van der Walt's viridis. Its
/// lightness alone gives the order.
std::string scale_colour(double share);

}  // namespace bearings::explain
