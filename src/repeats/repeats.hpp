#pragma once

#include <bearings/resources.hpp>
#include <cstdint>

#include "repeats/repeat_lengths.hpp"
#include "repeats/text.hpp"
#include "repeats/tuning.hpp"
#include "support/letters.hpp"

namespace bearings::repeats {

/// The engine; docs/turns.md explains it. `resources.memory` bounds the letters, all that it
/// allocates, and `held` further bytes that the caller keeps meanwhile. Throws MemoryError before
/// the main work if that is too little.
RepeatLengths find_repeats(const Letters& letters, Strands strands, const Resources& resources,
                           std::uint64_t held = 0);

RepeatLengths find_repeats(const Letters& letters, Strands strands, const Resources& resources,
                           std::uint64_t held, const Tuning& tuning);

}  // namespace bearings::repeats
