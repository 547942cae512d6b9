#include "explain/unique_plot.hpp"

#include <algorithm>
#include <cmath>

#include "explain/chart.hpp"
#include "explain/palette.hpp"

namespace bearings::explain {

std::string unique_plot(std::span<const UniqueShare> table, std::string_view title) {
  const double longest = table.empty() ? 1 : static_cast<double>(table.back().length);
  Chart chart(title,
              "The share of positions where a read of a given length matches one place only.",
              {.label = "read length (bases)", .low = 1, .high = longest, .logarithmic = true},
              {.label = "unique (%)", .high = 100});
  const auto point = [&](const UniqueShare& row) {
    return chart.at(static_cast<double>(row.length), 100 * row.share);
  };
  Path curve;
  for (const UniqueShare& row : table) curve.line_to(point(row));
  chart.stroke(curve, blue, 2.5);

  // The curve flattens near the top, where the eye cannot read it, so a few rows are spelt out.
  auto row = table.begin();
  for (const std::uint64_t length : labelled_lengths) {
    row = std::ranges::lower_bound(row, table.end(), length, {}, &UniqueShare::length);
    if (row == table.end()) break;
    const std::string percent = rounded(std::floor(row->share * 1000) / 10, 4) + "%";
    const Point at = point(*row);
    chart.disc(at, 4, blue);
    chart.text({at.x, at.y + (row->share > 0.1 ? 16 : -16)},
               percent + " at " + std::to_string(row->length),
               {.align = at.x < Svg::width - 100 ? Align::start : Align::middle});
    ++row;
  }
  if (table.size() == 1) chart.disc(point(table[0]), 4, blue);
  return chart.finish();
}

}  // namespace bearings::explain
