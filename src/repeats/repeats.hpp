#pragma once

#include <bearings/resources.hpp>
#include <cstdint>

#include "base/budget.hpp"
#include "base/team.hpp"
#include "repeats/repeat_lengths.hpp"
#include "repeats/tuning.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// A thread is worth starting for this many letters.
inline constexpr std::uint64_t letters_per_thread = 1 << 16;

/// The longest repeat at each position of the input; docs/engine.md explains how. `budget` already
/// holds the letters. Throws MemoryError before the main work if it is too small.
RepeatLengths find_repeats(const Letters& letters, Strands strands, const Resources& resources,
                           Budget& budget);

/// The same on a team that the caller has, and under any tuning.
RepeatLengths find_repeats(const Letters& letters, Strands strands, Team& team, Budget& budget,
                           const Tuning& tuning = {});

}  // namespace bearings::repeats
