#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bearings::explain {

/// The plot spells out the share at these read lengths.
inline constexpr std::array<std::uint32_t, 4> labelled_lengths = {24, 100, 1000, 10'000};

struct UniqueShare {
  std::uint64_t length;  ///< Of a read; at least 1.
  double share;          ///< Of the input that is unique at that length, from 0 to 1.
};

/// An SVG plot of `table`, whose lengths increase. The length axis is logarithmic, so about twenty
/// rows for each doubling give a smooth curve. `title` may hold any bytes.
std::string unique_plot(std::span<const UniqueShare> table, std::string_view title);

}  // namespace bearings::explain
