#pragma once

#include <cstdint>
#include <cstdio>
#include <deque>

namespace bearings::bigwig {

/// The summaries that a browser draws when zoomed out. libBigWig would make them by reading a whole
/// record back, at 12 bytes a base, and it leaves the sums of some at 0. These are gathered as the
/// values pass, at an eighth of a byte a base.
class ZoomLevels {
 public:
  static constexpr int most_levels = 10;
  static constexpr std::size_t finest_bins = 256;  ///< In a summary of the first level.

  /// A zoom record, as the file holds it.
  struct Summary {
    std::uint32_t record;
    std::uint32_t start;
    std::uint32_t end;
    std::uint32_t bases;
    float min;
    float max;
    float sum;
    float squares;
  };

  explicit ZoomLevels(std::uint32_t bin);

  /// Summaries come in order and leave no gaps. Those within one cell of the level are joined.
  void add(const Summary& summary);

  /// Adds the levels to a file that is complete but for them, and whose header has room for
  /// `most_levels`.
  void write(std::FILE* file);

 private:
  void coarsen();

  std::uint32_t width_;
  std::deque<Summary> summaries_;
};

}  // namespace bearings::bigwig
