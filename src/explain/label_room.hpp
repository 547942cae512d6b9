#pragma once

#include <cmath>
#include <vector>

#include "explain/svg.hpp"

namespace bearings::explain {

/// Keeps a few labels from covering each other.
class LabelRoom {
 public:
  /// Takes the box around `centre` and returns true, unless part of it is taken.
  bool claim(Point centre, double half_width, double half_height) {
    for (const Box& box : taken_) {
      if (std::abs(box.centre.x - centre.x) < box.half_width + half_width &&
          std::abs(box.centre.y - centre.y) < box.half_height + half_height) {
        return false;
      }
    }
    taken_.push_back({centre, half_width, half_height});
    return true;
  }

 private:
  struct Box {
    Point centre;
    double half_width;
    double half_height;
  };

  std::vector<Box> taken_;
};

}  // namespace bearings::explain
