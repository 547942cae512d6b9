#pragma once

#include <algorithm>

namespace bearings {

/// How often an ant on an endless line collides, given the ants that walk towards it: those on its
/// left that face right, and those on its right that face left.
///
/// It is hit from the two sides in turn, first from the side that it faces, until one side runs
/// out.
template <class Count>
constexpr Count line_collisions(bool faces_right, Count from_left, Count from_right) {
  return std::min<Count>(2 * from_left + faces_right, 2 * from_right + !faces_right);
}

}  // namespace bearings
