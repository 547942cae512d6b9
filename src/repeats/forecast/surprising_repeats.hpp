#pragma once

#include "repeats/forecast/surprises.hpp"
#include "repeats/long/anchor_order.hpp"
#include "repeats/repeat_lengths.hpp"

namespace bearings::repeats {

/// There are fewer than `AnchorOffsets::limit`.
AnchorPositions as_anchors(const Text& text, const Surprises& surprises, Team& team);

/// Adds to `lengths` the repeats of the input that hold a surprise and its context. The anchors of
/// `order` are the surprises. O(log^2 n) time for each at worst, and none for other letters.
void add_surprising_repeats(const Text& text, const AnchorOrder& order, Team& team,
                            RepeatLengths& lengths);

}  // namespace bearings::repeats
