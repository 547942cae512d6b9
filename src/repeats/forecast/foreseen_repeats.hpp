#pragma once

#include <bearings/column.hpp>
#include <cstdint>

#include "base/team.hpp"
#include "repeats/forecast/surprises.hpp"
#include "repeats/long/anchor_order.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// The repeats of the input that hold no surprise with its context. Those of up to 255 letters
/// raise `lengths`. O(n) time at worst.
///
/// The others are returned only if the surprises are the anchors of an `order`, and some that its
/// repeats contain are then left out. Their starts and ends both increase.
Column<Span> add_foreseen_repeats(const Text& text, const Surprises& surprises,
                                  const AnchorOrder* order, Team& team, std::uint8_t* lengths);

}  // namespace bearings::repeats
