#include "bigwig/zoom.hpp"

#include <bigWig.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>
#include <vector>

#include "bigwig/file.hpp"

// The layout is that of Kent et al. (2010), "BigWig and BigBed", as libBigWig reads it.

namespace bearings::bigwig {
namespace {

constexpr std::uint64_t level_ratio = 4;
constexpr std::uint32_t block_summaries = DEFAULT_BLOCKSIZE / sizeof(ZoomLevels::Summary);
constexpr std::uint32_t node_children = 256;

std::uint32_t at_most_a_record(std::uint64_t bases) {
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(bases, std::numeric_limits<std::uint32_t>::max()));
}

std::uint64_t offset(std::FILE* file) { return ftello(file); }

void seek(std::FILE* file, off_t distance, int from) { require(fseeko(file, distance, from) == 0); }

struct Range {
  std::uint32_t first_record;
  std::uint32_t start;
  std::uint32_t last_record;
  std::uint32_t end;
};

/// A leaf entry of the index.
struct Block {
  Range range;
  std::uint64_t offset;
  std::uint64_t bytes;
};

std::vector<Block> write_blocks(std::FILE* file, const std::deque<ZoomLevels::Summary>& summaries) {
  std::vector<Block> blocks;
  std::vector<ZoomLevels::Summary> plain;
  std::array<Bytef, 2 * DEFAULT_BLOCKSIZE> packed;
  for (auto first = summaries.begin(); first != summaries.end(); first += plain.size()) {
    plain.assign(first, first + std::min<std::ptrdiff_t>(block_summaries, summaries.end() - first));
    uLongf bytes = packed.size();
    require(compress(packed.data(), &bytes, reinterpret_cast<const Bytef*>(plain.data()),
                     plain.size() * sizeof plain[0]) == Z_OK);
    blocks.push_back({{plain[0].record, plain[0].start, plain.back().record, plain.back().end},
                      offset(file),
                      bytes});
    require(std::fwrite(packed.data(), 1, bytes, file) == bytes);
  }
  return blocks;
}

/// Writes the R-tree from the root down, a row of nodes at a time.
void write_index(std::FILE* file, const std::vector<Block>& blocks) {
  const auto range = [&](std::size_t first, std::size_t count) {
    const Range& last = blocks[std::min(first + count, blocks.size()) - 1].range;
    return Range{blocks[first].range.first_record, blocks[first].range.start, last.last_record,
                 last.end};
  };
  const auto groups = [&](std::size_t size) { return (blocks.size() + size - 1) / size; };
  put(file, std::uint32_t{IDX_MAGIC}, node_children, std::uint64_t{blocks.size()},
      range(0, blocks.size()), offset(file), block_summaries, std::uint32_t{0});

  constexpr std::size_t head_bytes = 4;
  constexpr std::size_t branch_bytes = sizeof(Range) + 8;
  std::size_t reach = 1;  // The blocks under each entry of the row.
  while (groups(reach) > node_children) reach *= node_children;
  for (; reach > 0; reach /= node_children) {
    const std::size_t entries = groups(reach);
    const std::uint64_t next_row =
        offset(file) + groups(reach * node_children) * head_bytes + entries * branch_bytes;
    const std::size_t child_bytes =
        head_bytes + node_children * (reach == node_children ? sizeof(Block) : branch_bytes);
    for (std::size_t entry = 0; entry < entries; ++entry) {
      if (entry % node_children == 0) {
        put(file, static_cast<std::uint16_t>(reach == 1),
            static_cast<std::uint16_t>(std::min<std::size_t>(node_children, entries - entry)));
      }
      reach == 1 ? put(file, blocks[entry])
                 : put(file, range(entry * reach, reach), next_row + entry * child_bytes);
    }
  }
}

}  // namespace

ZoomLevels::ZoomLevels(std::uint32_t bin) : width_(at_most_a_record(finest_bins * bin)) {}

void ZoomLevels::add(const Summary& summary) {
  if (summaries_.empty() || summary.start % width_ == 0) {
    summaries_.push_back(summary);
    return;
  }
  Summary& joined = summaries_.back();
  joined.end = summary.end;
  joined.bases += summary.bases;
  joined.min = std::min(joined.min, summary.min);
  joined.max = std::max(joined.max, summary.max);
  joined.sum += summary.sum;
  joined.squares += summary.squares;
}

void ZoomLevels::coarsen() {
  width_ = at_most_a_record(level_ratio * width_);
  for (auto finer = std::exchange(summaries_, {}); !finer.empty(); finer.pop_front()) {
    add(finer.front());
  }
}

void ZoomLevels::write(std::FILE* file) {
  constexpr off_t level_count_at = 6;
  constexpr off_t level_headers_at = 64;
  constexpr off_t level_header_bytes = 24;
  constexpr std::uint32_t end_mark = BIGWIG_MAGIC;
  std::size_t finer_size = std::numeric_limits<std::size_t>::max();
  for (std::uint16_t level = 0; level < most_levels && !summaries_.empty(); ++level, coarsen()) {
    if (summaries_.size() > finer_size / 2) break;  // Short records have stopped shrinking.
    finer_size = summaries_.size();
    seek(file, -off_t{sizeof end_mark}, SEEK_END);
    const std::uint64_t data_at = offset(file);
    put(file, static_cast<std::uint32_t>(summaries_.size()));
    const std::vector<Block> blocks = write_blocks(file, summaries_);
    const std::uint64_t index_at = offset(file);
    write_index(file, blocks);
    put(file, end_mark);
    seek(file, level_headers_at + level * level_header_bytes, SEEK_SET);
    put(file, width_, std::uint32_t{0}, data_at, index_at);
    seek(file, level_count_at, SEEK_SET);
    put(file, static_cast<std::uint16_t>(level + 1));
  }
}

}  // namespace bearings::bigwig
