#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bearings::explain {

struct UniqueShare {
  std::uint64_t length;  ///< Of a read; at least 1.
  double share;          ///< Of the input that is unique at that length, from 0 to 1.
};

/// An SVG plot of `table`, whose lengths increase. The length axis is logarithmic, so about twenty
/// rows for each doubling give a smooth curve. `title` may hold any bytes.
std::string unique_plot(std::span<const UniqueShare> table, std::string_view title);

}  // namespace bearings::explain
