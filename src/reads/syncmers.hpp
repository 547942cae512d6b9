#pragma once

#include "base/team.hpp"
#include "reads/tuning.hpp"
#include "text/position_set.hpp"
#include "text/text.hpp"

namespace bearings::reads {

/// The seeds of the forward strand whose least gram, by a hash, is their first or their last: the
/// closed syncmers. That depends on the seed's letters alone, and not on its strand. Any `window`
/// seeds in a row include one, whatever the hash.
PositionSet syncmers(const Text& text, const Tuning& tuning, Team& team, double share);

}  // namespace bearings::reads
