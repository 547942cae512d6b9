#pragma once

#include <bearings/column.hpp>
#include <cstdint>

#include "base/team.hpp"
#include "repeats/forecast/surprises.hpp"
#include "repeats/long/anchor_order.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// The repeats of the input that hold no surprise with its context. Those of up to 255 letters
/// raise `lengths`, and the others are returned: their starts and ends both increase. O(n) time at
/// worst.
///
/// If the surprises are the anchors of an `order`, some that their repeats contain are left out.
Column<Span> add_foreseen_repeats(const Text& text, const Surprises& surprises,
                                  const AnchorOrder* order, Team& team, std::uint8_t* lengths);

}  // namespace bearings::repeats
