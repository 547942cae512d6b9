#pragma once

#include <bearings/resources.hpp>
#include <cstdint>
#include <string_view>
#include <vector>

namespace bearings {

/// For each turn of `road`, the length of the longest run of letters that starts there and also
/// somewhere else.
///
/// `road` is what `bearings turns` reads: an optional count, then 1 to 4,000,000,000 letters L, P
/// or R. Anything else throws InputError. O(n log n) time at worst.
std::vector<std::uint32_t> turns(std::string_view road, const Resources& resources = {});

}  // namespace bearings
