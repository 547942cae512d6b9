#include "bigwig/writer.hpp"

extern "C" {
#include <bwCommon.h>
}

#include <algorithm>
#include <utility>

#include "bigwig/file.hpp"

namespace bearings::bigwig {
namespace {

constexpr std::size_t most_runs = 2720;  // In one block, at 12 bytes each.

}  // namespace

void Writer::Close::operator()(bigWigFile_t* file) const {
  file->isWrite = 0;   // Otherwise closing finishes the file, and hides a failure.
  file->cl = nullptr;  // It is not libBigWig's to free.
  bwClose(file);
}

Writer::Writer(const std::vector<const char*>& names, std::vector<std::uint32_t> lengths,
               std::uint32_t bin)
    : lengths_(std::move(lengths)),
      bin_(bin),
      zoom_levels_(bin),
      file_(bwOpen("/dev/fd/1", nullptr, "w")) {
  require(file_ != nullptr && bwCreateHdr(file_.get(), ZoomLevels::most_levels) == 0);
  records_ = {static_cast<std::int64_t>(names.size()), const_cast<char**>(names.data()),
              lengths_.data()};
  file_->cl = &records_;
  require(bwWriteHdr(file_.get()) == 0);
  records_ = {2, const_cast<char**>(stand_in_names_.data()), nullptr};
}

/// `add_entries(name)` calls libBigWig with no more than fits in a block.
///
/// libBigWig looks a name up by trying each in turn, and overruns its buffer if a write fails in
/// the middle of a call. So it gets one of two stand-in names, never that of the open block, which
/// makes it write that block first and report a failure. The true record is filled in afterwards,
/// and so is the end, which it overstates for fixed steps.
template <class Add>
void Writer::add_block(std::uint32_t record, std::uint32_t end, const Add& add_entries) {
  bwWriteBuffer_t& block = *file_->writeBuffer;
  require(add_entries(stand_in_names_[block.tid == 0 ? 1 : 0]) == 0);
  block.tid = record;
  block.end = end;
}

std::uint32_t Writer::bin_start(std::uint32_t record, std::uint64_t bin) const {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(bin * bin_, lengths_[record]));
}

void Writer::add(std::uint32_t record, std::uint64_t first, std::span<const float> values) {
  summarise(record, first, values);
  std::size_t runs = 1;
  for (std::size_t i = 1; i < values.size(); ++i) runs += values[i] != values[i - 1];
  const std::uint32_t end = bin_start(record, first + values.size());
  // A run takes the room of three fixed steps, which cannot end in a narrower bin.
  if (3 * runs < values.size() || end % bin_ != 0) return add_runs(record, first, values);
  add_block(record, end, [&](const char* name) {
    return bwAddIntervalSpanSteps(file_.get(), name, bin_start(record, first), bin_, bin_,
                                  values.data(), static_cast<std::uint32_t>(values.size()));
  });
}

void Writer::add_runs(std::uint32_t record, std::uint64_t first, std::span<const float> values) {
  std::array<std::uint32_t, most_runs + 1> borders;
  std::array<float, most_runs> heights;
  for (std::size_t i = 0; i < values.size();) {
    std::uint32_t runs = 0;
    for (; runs < most_runs && i < values.size(); ++runs) {
      borders[runs] = bin_start(record, first + i);
      heights[runs] = values[i];
      while (i < values.size() && values[i] == heights[runs]) ++i;
    }
    borders[runs] = bin_start(record, first + i);
    add_block(record, borders[runs], [&](const char* name) {
      return bwAddIntervals(file_.get(), &name, borders.data(), &borders[1], heights.data(), 1) != 0
                 ? 1
                 : bwAppendIntervals(file_.get(), &borders[1], borders.data() + 2, &heights[1],
                                     runs - 1);
    });
  }
}

void Writer::summarise(std::uint32_t record, std::uint64_t first, std::span<const float> values) {
  static_assert(most_values % ZoomLevels::finest_bins == 0);
  for (std::size_t from = 0; from < values.size(); from += ZoomLevels::finest_bins) {
    const auto part = values.subspan(from, std::min(ZoomLevels::finest_bins, values.size() - from));
    float min = part[0];
    float max = part[0];
    double sum = 0;
    double squares = 0;
    for (const float value : part) {
      min = std::min(min, value);
      max = std::max(max, value);
      sum += value;
      squares += double{value} * value;
    }
    const std::uint32_t start = bin_start(record, first + from);
    const std::uint32_t end = bin_start(record, first + from + part.size());
    const double last = part.back();
    const auto past_the_end = static_cast<double>(part.size() * bin_ - (end - start));
    zoom_levels_.add({record, start, end, end - start, min, max,
                      static_cast<float>(sum * bin_ - last * past_the_end),
                      static_cast<float>(squares * bin_ - last * last * past_the_end)});
    largest_ = std::max(largest_, max);
  }
}

void Writer::finish() {
  bigWigHdr_t& header = *file_->hdr;
  header.nLevels = 0;
  header.maxVal = largest_;  // libBigWig misses it if it is 0, or comes first.
  header.minVal = std::min(header.minVal, header.maxVal);
  require(bwFinalize(file_.get()) == 0);
  std::FILE* const stream = file_->URL->x.fp;
  zoom_levels_.write(stream);
  require(std::fflush(stream) == 0 && std::ferror(stream) == 0);
}

}  // namespace bearings::bigwig
