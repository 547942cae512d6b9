#pragma once

#include <bearings/resources.hpp>
#include <cstdint>
#include <span>
#include <vector>

#include "support/letters.hpp"

namespace bearings::repeats {

/// With `both`, an occurrence in the reverse complement counts too. It needs 2-bit letters.
enum class Strands { forward, both };

/// For each position, the length of the longest string that starts there, crosses no barrier and
/// also occurs somewhere else.
class RepeatLengths {
 public:
  /// Fills `lengths` with the values from position `first` on. Threads may call it at once. A call
  /// costs as much as about 300 extra values.
  void read(std::uint64_t first, std::span<std::uint32_t> lengths) const;

  std::vector<std::uint32_t> values;
};

/// The engine. `resources.memory` bounds all that it allocates, the result included, plus `held`
/// bytes that the caller keeps meanwhile. Throws MemoryError before the main work if that is too
/// little.
RepeatLengths find_repeats(const Letters& letters, Strands strands, const Resources& resources,
                           std::uint64_t held = 0);

}  // namespace bearings::repeats
