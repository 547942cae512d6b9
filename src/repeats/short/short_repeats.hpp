#pragma once

#include <bearings/column.hpp>
#include <cstdint>
#include <span>

#include "base/team.hpp"
#include "repeats/forecast/surprises.hpp"
#include "repeats/tuning.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// For each position of the input, the length of some repeat that starts there. It is the longest
/// wherever that is not long and no repeat from an earlier position contains it.
///
/// `positions` are those of `first_copies`. At most `pass_words` of them are sorted at a time, in 8
/// bytes each. O(n log n) time.
Column<std::uint8_t> find_short_repeats(const Text& text, std::span<const Span> positions,
                                        std::uint64_t pass_words, const Tuning& tuning, Team& team);

/// The same, by sorting only the suffixes that start with a surprise.
Column<std::uint8_t> find_short_repeats(const Text& text, const Surprises& surprises,
                                        std::uint64_t pass_words, const Tuning& tuning, Team& team);

}  // namespace bearings::repeats
