#include "ants/lanes.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace bearings {

Lane::Wide Lane::position(std::int64_t number, std::int64_t time) const {
  constexpr Wide beyond = Wide{1} << 126;
  if (period_ == 0 && number < 0) return -beyond;
  if (period_ == 0 && number >= size()) return beyond;
  const std::int64_t index = floor_mod(number, size());
  return Wide{(number - index) / size()} * period_ + origin_ + offset(index) +
         Wide{time} * heading_;
}

void Lane::read(std::int64_t first, std::int64_t time, std::span<std::int64_t> positions) const {
  // The bound on a periodic lane keeps every position below 8 * 10^18.
  const std::int64_t count = std::min(std::ssize(positions), size() + (period_ > 0 ? 2 : -first));
  for (std::int64_t done = 0; done < count;) {
    const std::int64_t index = floor_mod(first + done, size());
    const std::int64_t run = std::min(count - done, size() - index);
    const auto shift = static_cast<std::int64_t>(position(first + done, time) - offset(index));
    for (std::int64_t i = 0; i < run; ++i) positions[done + i] = shift + offset(index + i);
    done += run;
  }
  std::ranges::fill(positions.subspan(count), std::numeric_limits<std::int64_t>::max());
}

void Lanes::sight(std::int64_t first, std::int64_t time, std::span<Sighting> ants) const {
  // Split the ants before `first` between the lanes: the most right ghosts such that the last one
  // precedes the next left ghost. Two neighbours collide at most twice in a unit of time, which
  // bounds the answer from below.
  std::int64_t rights = -2 * time;
  for (std::int64_t too_many = first + 1; too_many - rights > 1;) {
    const std::int64_t middle = rights + (too_many - rights) / 2;
    const bool fits = right.position(middle - 1, time) < left.position(first - middle, time);
    (fits ? rights : too_many) = middle;
  }

  std::array<std::int64_t, most_sightings> right_positions;
  std::array<std::int64_t, most_sightings> left_positions;
  right.read(rights, time, {right_positions.data(), ants.size()});
  left.read(first - rights, time, {left_positions.data(), ants.size()});
  std::size_t taken = 0;
  for (std::size_t ant = 0; ant < ants.size(); ++ant) {
    const std::int64_t from_right_lane = right_positions[taken];
    const std::int64_t from_left_lane = left_positions[ant - taken];
    ants[ant] = {std::min(from_right_lane, from_left_lane),
                 rights + static_cast<std::int64_t>(taken)};
    taken += static_cast<std::size_t>(from_right_lane < from_left_lane);
  }
}

}  // namespace bearings
