#pragma once

#include <bearings/column.hpp>
#include <cstdint>
#include <span>

#include "base/team.hpp"
#include "repeats/forecast/forecast.hpp"
#include "repeats/tuning.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// For each position of the input, the length of some repeat that starts there. It is the longest
/// wherever that is not long and no repeat from an earlier position contains it.
///
/// It sorts the suffixes at `positions`, which are those of `first_copies`, or else those that
/// start with a surprise of `forecast`. That takes `pass_bytes` at most, and O(n log n) time.
Column<std::uint8_t> find_short_repeats(const Text& text, std::span<const Span> positions,
                                        const Forecast& forecast, std::uint64_t pass_bytes,
                                        const Tuning& tuning, Team& team);

}  // namespace bearings::repeats
