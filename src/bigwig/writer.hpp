#pragma once

#include <bigWig.h>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bigwig/zoom.hpp"

namespace bearings::bigwig {

/// Writes a bigWig file on standard output with libBigWig. A failure ends the program.
class Writer {
 public:
  /// The most values that one `add` takes. They fit in one of libBigWig's blocks.
  static constexpr std::size_t most_values = 7936;

  /// `names` are sorted.
  Writer(const std::vector<const char*>& names, std::vector<std::uint32_t> lengths,
         std::uint32_t bin);

  /// Adds a record's values from bin `first` on, a multiple of `most_values`. They come in order.
  void add(std::uint32_t record, std::uint64_t first, std::span<const float> values);

  void finish();

 private:
  struct Close {
    void operator()(bigWigFile_t* file) const;
  };

  template <class Add>
  void add_block(std::uint32_t record, std::uint32_t end, const Add& add_entries);

  std::uint32_t bin_start(std::uint32_t record, std::uint64_t bin) const;
  void add_runs(std::uint32_t record, std::uint64_t first, std::span<const float> values);
  void summarise(std::uint32_t record, std::uint64_t first, std::span<const float> values);

  std::vector<std::uint32_t> lengths_;
  std::uint32_t bin_;
  ZoomLevels zoom_levels_;
  std::array<const char*, 2> stand_in_names_{"0", "1"};
  chromList_t records_{};
  std::unique_ptr<bigWigFile_t, Close> file_;
  float largest_ = 0;
};

}  // namespace bearings::bigwig
