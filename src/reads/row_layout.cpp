#include "reads/row_layout.hpp"

#include <algorithm>
#include <cassert>

namespace bearings::reads {
namespace {

FewColumns few_columns(const ColumnMask& mask) {
  FewColumns few;
  std::size_t used = 0;
  for (std::uint32_t word = 0; word < mask.size(); ++word) {
    if (mask[word] == 0) continue;
    assert(used < few.word.size());
    few.word[used] = word;
    few.mask[used++] = mask[word];
  }
  return few;
}

}  // namespace

RowLayout::RowLayout(const Question& question, const Tuning& tuning, unsigned block_index,
                     Span reads)
    : block(block_index),
      window(static_cast<unsigned>(reads.size())),
      mismatches(question.mismatches),
      before_seed(block * tuning.block() + tuning.window - 1 - reads.begin) {
  const std::int64_t slack = window - 1;
  const std::int64_t length = tuning.block();
  const std::int64_t beside_seed = length - tuning.seed;
  const auto cut = static_cast<std::int64_t>(before_seed);
  const std::int64_t columns = question.k - tuning.seed + slack;
  const std::int64_t most =
      std::max<std::int64_t>(((mismatches + 1) * length + 31) / 32 + 2, tuning.row_words);
  size = std::clamp<std::int64_t>((columns + 31) / 32, 1, most);

  // The first column of each word. The last word ends with the row if there is a middle.
  const auto start_of = [&](std::size_t word) {
    const auto start = 32 * static_cast<std::int64_t>(word);
    return word + 1 < size ? start : std::max(start, columns - 32);
  };
  middle = {32 * (size - 1) + tuning.seed,
            static_cast<std::uint64_t>(start_of(size - 1)) + tuning.seed};
  seed_word = cut % 32 == 0 ? size : cut / 32;
  before_seed_mask = letter_mask(0, cut % 32);
  for (std::size_t word = 0; word < size; ++word) {
    const std::int64_t start = start_of(word);
    const bool is_before = start + 32 <= cut;
    sources[word] = {static_cast<std::uint64_t>(start) + (is_before ? 0 : tuning.seed),
                     letter_mask(is_before ? 0 : cut - start, columns - start)};
  }

  const auto between = [&](std::int64_t begin, std::int64_t end) {
    ColumnMask mask{};
    for (std::size_t word = 0; word < size; ++word)
      mask[word] = plane_mask(begin - start_of(word), end - start_of(word));
    return mask;
  };
  core = between(slack, columns - slack);
  if (window == 1) own = between(block * length, block * length + beside_seed);
  for (std::int64_t read = 0; read <= slack; ++read) {
    ColumnMask outside = between(read, columns - slack + read);
    for (std::size_t word = 0; word < size; ++word) outside[word] &= ~core[word];
    flanks.push_back(few_columns(outside));
    for (std::int64_t index = 0; index <= block; ++index) {
      const std::int64_t begin = read + index * length;
      blocks.push_back(few_columns(between(begin, begin + (index < block ? length : beside_seed))));
    }
  }
  for (std::int64_t index = 0; index < block; ++index) {
    earlier.push_back(between(index * length, (index + 1) * length + slack));
  }
}

}  // namespace bearings::reads
