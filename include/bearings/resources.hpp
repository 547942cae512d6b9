#pragma once

#include <cstdint>
#include <functional>

namespace bearings {

/// What a computation may use. Results never depend on it.
struct Resources {
  /// 0 means every core that the process may use.
  unsigned threads = 0;

  /// Bound on peak memory, in bytes. 0 means about 8 bytes a letter, or what the machine has free
  /// if that is less.
  std::uint64_t memory = 0;

  /// Called often, on the calling thread, with the share of the work done, from 0 to 1. To cancel
  /// the computation, throw: the exception reaches the caller.
  std::function<void(double)> progress{};
};

}  // namespace bearings
