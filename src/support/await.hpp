#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace bearings {

/// Returns the first value that is `ready`. Whoever changes `value` must notify. Waking a sleeping
/// thread takes as long as a small task, so a wait spins for a millisecond first.
template <class T, class Ready>
T await(const std::atomic<T>& value, const Ready& ready) {
  using Clock = std::chrono::steady_clock;
  T seen = value;
  if (ready(seen)) return seen;
  const auto deadline = Clock::now() + std::chrono::milliseconds(1);
  for (; !ready(seen); seen = value) {
    if (Clock::now() < deadline) {
      std::this_thread::yield();
    } else {
      value.wait(seen);
    }
  }
  return seen;
}

}  // namespace bearings
