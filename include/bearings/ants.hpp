#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace bearings {

/// Each ant's number of collisions, when ant i starts at x = i facing the way of letter i.
///
/// `directions` is what `bearings ants` reads: an optional count, then 1 to 4,000,000,000 letters
/// L, P or R. Anything else throws InputError. O(n) time.
std::vector<std::uint32_t> ants(std::string_view directions);

}  // namespace bearings
