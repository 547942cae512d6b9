#pragma once

#include <cstdint>

namespace bearings::cli {

/// Moves the heap into huge pages if a road of this size gains by it. At contest size, faulting in
/// small pages is a sixth of the run. This changes the whole process, so it is not for the library.
void prepare_heap(std::uint64_t letters);

}  // namespace bearings::cli
