#pragma once

#include <cstdint>
#include <span>

#include "support/cpu.hpp"

namespace bearings {

/// Sorts in place, in O(n log n) time at worst. Fastest when the words are distinct.
void sort_words(std::span<std::uint64_t> words, Isa isa);

}  // namespace bearings
