#include "explain/chart.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explain/palette.hpp"

namespace bearings::explain {
namespace {

constexpr double left = 96;
constexpr double right = Svg::width - 44;
constexpr double top = 98;
constexpr double bottom = Svg::height - 84;

// A tick with more digits than there is room for gets an exponent.
constexpr int x_digits = 9;
constexpr int y_digits = 7;

Axis widened(Axis axis) {
  axis.high = std::max(axis.high, axis.low + 1);
  return axis;
}

/// How far along `axis` the value is, from 0 to 1.
double share(const Axis& axis, double value) {
  const auto scaled = [&](double v) {
    return axis.logarithmic ? std::log2(std::max(v, (v + 1) / 2)) : v;
  };
  return (scaled(value) - scaled(axis.low)) / (scaled(axis.high) - scaled(axis.low));
}

/// 1, 2, 5, 10, 20, 50 and so on.
double round_number(int index) {
  double number = index % 3 == 2 ? 5 : 1 + index % 3;
  for (; index >= 3; index -= 3) number *= 10;
  return number;
}

std::vector<double> ticks(const Axis& axis) {
  std::vector<double> values;
  if (axis.logarithmic) {
    const int stride = axis.high > 10'000 * std::max(axis.low, 1.0) ? 3 : 1;
    if (axis.low == 0) values.push_back(0);
    for (int index = 0; round_number(index) <= axis.high; index += stride) {
      if (round_number(index) >= axis.low) values.push_back(round_number(index));
    }
    return values;
  }
  const double most_steps = std::max(-axis.low, axis.high) < 1e6 ? 10 : 7;
  int index = 0;
  while (round_number(index) * most_steps < axis.high - axis.low) ++index;
  const double step = round_number(index);
  for (auto multiple = std::llround(std::ceil(axis.low / step));
       static_cast<double>(multiple) * step <= axis.high; ++multiple) {
    values.push_back(static_cast<double>(multiple) * step);
  }
  return values;
}

}  // namespace

Chart::Chart(std::string_view title, std::string_view subtitle, Axis x, Axis y)
    : Svg(title, subtitle), x_(widened(std::move(x))), y_(widened(std::move(y))) {
  for (const double value : ticks(x_)) {
    const double across = at(value, y_.low).x;
    line({across, top}, {across, bottom}, pale_grey);
    text({across, bottom + 18}, rounded(value, x_digits),
         {.align = Align::middle, .colour = faint_ink});
  }
  for (const double value : ticks(y_)) {
    const double down = at(x_.low, value).y;
    line({left, down}, {right, down}, pale_grey);
    text({left - 8, down}, rounded(value, y_digits), {.align = Align::end, .colour = faint_ink});
  }
  stroke(Path().move_to({left, top}).line_to({left, bottom}).line_to({right, bottom}), faint_ink,
         1);
  text({(left + right) / 2, bottom + 40}, x_.label, {.align = Align::middle, .size = 13});
  text({margin - 6, (top + bottom) / 2}, y_.label,
       {.align = Align::middle, .size = 13, .upwards = true});
}

Point Chart::at(double x, double y) const {
  return {std::lerp(left, right, share(x_, x)), std::lerp(bottom, top, share(y_, y))};
}

}  // namespace bearings::explain
