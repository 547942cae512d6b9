#pragma once

#include <cstdint>
#include <string_view>

#include "support/buffer.hpp"

namespace bearings::bench {

/// The longest repeat at each position of `text`. Each baseline links one definition.
Buffer<std::int32_t> longest_repeats(std::string_view text);

}  // namespace bearings::bench
