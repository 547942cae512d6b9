#pragma once

#include <cstdint>

#include "text/position_set.hpp"

namespace bearings::repeats {

/// The letters that a Forecast gets wrong. A context that a barrier cuts short forecasts nothing.
///
/// Left of a surprise the letters are forecast, back to the surprise or barrier before it. Those
/// letters, and the surprise, are its *lead*. Two surprises that share a window so agree on the
/// shorter of their leads, and no letter of it needs to be read.
struct Surprises {
  /// A surprise and its context.
  unsigned window() const { return context + 1; }

  /// Without the unused end of a huge page, which every phase allows for.
  static std::uint64_t bytes_for(std::uint64_t text_size) { return text_size / 8; }

  unsigned context;  ///< In letters.
  PositionSet positions;
  std::uint64_t count = 0;
};

}  // namespace bearings::repeats
