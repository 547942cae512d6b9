#pragma once

#include <string>

#include "explain/svg.hpp"

namespace bearings::explain {

/// A range of numbers, with ticks at whole ones. A logarithmic axis may start at 0: it gives the
/// step from 0 to 1 the room of a doubling.
struct Axis {
  std::string label;
  double low = 0;
  double high = 1;
  bool logarithmic = false;
};

/// A picture with two axes and a grid.
class Chart : public Svg {
 public:
  Chart(std::string_view title, std::string_view subtitle, Axis x, Axis y);

  /// Where the values `x` and `y` are drawn.
  Point at(double x, double y) const;

 private:
  Axis x_;
  Axis y_;
};

}  // namespace bearings::explain
