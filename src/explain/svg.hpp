#pragma once

#include <span>
#include <string>
#include <string_view>

namespace bearings::explain {

/// In pixels, from the top left corner.
struct Point {
  double x = 0;
  double y = 0;
};

/// The outline of a shape, as SVG path data.
class Path {
 public:
  Path() = default;
  explicit Path(std::span<const Point> points);

  Path& move_to(Point point) { return add('M', point); }
  Path& line_to(Point point) { return add(data_.empty() ? 'M' : 'L', point); }
  Path& curve_to(Point corner, Point point) { return add('Q', corner).add(' ', point); }
  const std::string& data() const { return data_; }

 private:
  Path& add(char command, Point point);

  std::string data_;
};

inline constexpr std::string_view ink = "#222222";
inline constexpr std::string_view faint_ink = "#666666";
inline constexpr std::string_view paper = "#ffffff";

enum class Align { start, middle, end };

struct TextStyle {
  Align align = Align::start;
  double size = 12;
  std::string_view colour = ink;
  bool upwards = false;
};

/// A self-contained picture on white, so that it also reads on a dark page. Any text is safe.
class Svg {
 public:
  static constexpr double width = 800;
  static constexpr double height = 520;
  static constexpr double margin = 24;
  static constexpr double legend_y = height - 18;

  Svg(std::string_view title, std::string_view subtitle);

  void stroke(const Path& path, std::string_view colour, double thickness);
  void line(Point from, Point to, std::string_view colour, double thickness = 1);
  void fill(const Path& path, std::string_view colour);
  void box(Point corner, Point opposite, std::string_view colour);
  void disc(Point centre, double radius, std::string_view colour);

  /// `at` is at half the height of the letters.
  void text(Point at, std::string_view words, const TextStyle& style = {});

  /// Labels the next entry of the legend along the bottom. Returns where to centre its symbol.
  Point legend(std::string_view label);
  void legend_line(std::string_view label, std::string_view colour, double thickness);

  /// Leaves the legend's row free up to `x`.
  void indent_legend(double x) { legend_end_ = x; }

  std::string finish() const { return document_ + "</svg>\n"; }

 private:
  std::string document_;
  double legend_end_ = margin;
};

/// `value` in the fewest characters, rounded to `digits` significant digits.
std::string rounded(double value, int digits);

}  // namespace bearings::explain
