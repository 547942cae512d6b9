#pragma once

#include <bearings/contest.hpp>
#include <bearings/resources.hpp>
#include <cstdint>
#include <string_view>
#include <vector>

namespace bearings {

/// For each turn of `road`, the length of the longest run of letters that starts there and also
/// somewhere else.
///
/// `road` is what `bearings turns` reads: an optional count, then 1 to 4,000,000,000 letters L, P
/// or R. Anything else throws InputError. O(n log^2 n) time at worst.
std::vector<std::uint32_t> turns(std::string_view road, const Resources& resources = {});

/// The same answers, to be read in pieces or written. They take about a byte a turn.
/// `resources.memory` bounds the road, the work and `reserved` bytes that the caller needs beside
/// them. Throws MemoryError if it is too little.
Answers solve_turns(const Directions& road, const Resources& resources = {},
                    std::uint64_t reserved = 0);

}  // namespace bearings
