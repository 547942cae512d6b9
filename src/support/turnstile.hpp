#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

#include "support/await.hpp"

namespace bearings {

/// Lets threads through one at a time, in the order of their turns: 0, 1, 2 and so on.
class Turnstile {
 public:
  /// Waits for `turn` and calls `work`. False, without the call, if the turnstile is closed.
  template <class Work>
  bool pass(std::uint64_t turn, const Work& work) {
    if (await(next_, [turn](std::uint64_t next) { return next >= turn; }) == closed) return false;
    work();
    next_.compare_exchange_strong(turn, turn + 1);
    next_.notify_all();
    return true;
  }

  /// A thread that fails must call this, or the others wait for its turn for ever.
  void close() {
    next_ = closed;
    next_.notify_all();
  }

 private:
  static constexpr std::uint64_t closed = std::numeric_limits<std::uint64_t>::max();
  std::atomic<std::uint64_t> next_ = 0;
};

}  // namespace bearings
