#pragma once

#include <vector>

#include "repeats/anchor_order.hpp"
#include "repeats/anchors.hpp"

namespace bearings::repeats {

/// The positions that short repeats still need, in order. Each other position starts a long repeat
/// that also starts earlier: its own answer is long, and the earlier copy stands in for it.
std::vector<Span> fresh_spans(const Text& text, const AnchorOrder& order,
                              const std::vector<Run>& runs, const Tuning& tuning, Crew& crew);

}  // namespace bearings::repeats
