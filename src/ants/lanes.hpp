#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "ants/ghost_sort.hpp"

namespace bearings {

/// The ghosts that walk one way along an endless line, numbered from left to right.
class Lane {
 public:
  __extension__ using Wide = __int128;

  /// A ghost is at `origin + heading * (phase + time)`, where `heading` is 1 or -1. With a `period`
  /// above 0, the ghosts repeat at that distance for ever, both ways.
  Lane(std::span<const Ghost> ghosts, int heading, std::int64_t origin, std::int64_t period)
      : ghosts_(ghosts), heading_(heading), origin_(origin), period_(ghosts.empty() ? 0 : period) {}

  /// Where ghost `number` is. One that does not exist is beyond all that do.
  Wide position(std::int64_t number, std::int64_t time) const;

  /// The positions of the ghosts from `first` on, for one period and two ghosts more at most.
  void read(std::int64_t first, std::int64_t time, std::span<std::int64_t> positions) const;

 private:
  std::int64_t size() const { return std::ssize(ghosts_); }
  std::int64_t offset(std::int64_t index) const {
    return heading_ > 0 ? ghosts_[index].phase : -ghosts_[size() - 1 - index].phase;
  }

  std::span<const Ghost> ghosts_;
  int heading_;
  std::int64_t origin_;
  std::int64_t period_;
};

/// An ant at some moment, found by its rank: ants never change their order.
struct Sighting {
  std::int64_t position;

  /// The number of the first right-walking ghost that is not before this ant. The ant faces right
  /// if the next ant's is higher.
  std::int64_t rights_before;
};

/// Both lanes of the unfolded line. Merged by position, they are the real ants.
struct Lanes {
  static constexpr std::size_t most_sightings = 2048;

  Lane right;
  Lane left;

  /// The ants of rank `first` on, at `time`. Two that share a spot have already turned round.
  void sight(std::int64_t first, std::int64_t time, std::span<Sighting> ants) const;
};

/// The remainder of `value` from 0 to `divisor` - 1.
inline std::int64_t floor_mod(std::int64_t value, std::int64_t divisor) {
  const std::int64_t rest = value % divisor;
  return rest < 0 ? rest + divisor : rest;
}

}  // namespace bearings
