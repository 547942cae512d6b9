#include "repeats/repeats.hpp"

#include <algorithm>

#include "repeats/by_suffix_array.hpp"

namespace bearings::repeats {

void RepeatLengths::read(std::uint64_t first, std::span<std::uint32_t> lengths) const {
  std::copy_n(values.data() + first, lengths.size(), lengths.data());
}

RepeatLengths find_repeats(const Letters& letters, Strands strands, const Resources&,
                           std::uint64_t) {
  std::vector<std::uint32_t> text;
  std::uint32_t alphabet = 4;
  auto barrier = letters.barriers().begin();
  for (std::uint64_t i = 0; i < letters.size(); ++i) {
    if (barrier != letters.barriers().end() && *barrier == i) {
      text.push_back(alphabet++);
      ++barrier;
    }
    text.push_back(letters[i]);
  }
  const std::size_t forward = text.size();
  if (strands == Strands::both) {
    text.push_back(alphabet++);
    for (std::size_t i = forward; i-- > 0;) text.push_back(text[i] < 4 ? 3 - text[i] : alphabet++);
  }
  const auto longest = repeats_by_suffix_array(text, alphabet);
  RepeatLengths result;
  for (std::size_t i = 0; i < forward; ++i) {
    if (text[i] < 4) result.values.push_back(longest[i]);
  }
  return result;
}

}  // namespace bearings::repeats
