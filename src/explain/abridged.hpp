#pragma once

#include <cstdint>

namespace bearings::explain {

/// Which steps of a story are told: all of a short one, and both ends of a long one.
class Abridged {
 public:
  static constexpr std::uint64_t steps_at_each_end = 10;

  explicit Abridged(std::uint64_t steps)
      : left_out_(steps > 2 * steps_at_each_end + 1 ? steps - 2 * steps_at_each_end : 0) {}

  std::uint64_t left_out() const { return left_out_; }

  /// The step that is told after `step`.
  std::uint64_t next(std::uint64_t step) const {
    return step + 1 == steps_at_each_end ? step + 1 + left_out_ : step + 1;
  }

 private:
  std::uint64_t left_out_;
};

}  // namespace bearings::explain
