#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bearings::explain {

/// "1 turn", "2 turns".
inline std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

/// Half of `twice`: "3" or "3.5".
inline std::string halved(std::uint64_t twice) {
  return std::to_string(twice / 2) + (twice % 2 == 1 ? ".5" : "");
}

}  // namespace bearings::explain
