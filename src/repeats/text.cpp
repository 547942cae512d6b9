#include "repeats/text.hpp"

namespace bearings::repeats {
namespace {

constexpr std::uint64_t padding_words = 16;
constexpr std::uint64_t least_directory = 1024;

std::uint64_t reverse_complement(std::uint64_t letters) {
  letters = __builtin_bswap64(~letters);
  letters = (letters >> 4 & 0x0F0F0F0F0F0F0F0F) | (letters & 0x0F0F0F0F0F0F0F0F) << 4;
  return (letters >> 2 & 0x3333333333333333) | (letters & 0x3333333333333333) << 2;
}

}  // namespace

Text::Text(const Letters& letters, Strands strands)
    : letter_shift_(letters.letter_bits() - 1),
      input_size_(letters.size()),
      words_(letters.words().size() * strand_count(strands) + padding_words) {
  std::ranges::copy(letters.words(), words_.begin() + 1);
  bounds_.reserve((letters.barriers().size() + 2) * strand_count(strands));
  bounds_.push_back(0);
  bounds_.insert(bounds_.end(), letters.barriers().begin(), letters.barriers().end());
  if (bounds_.back() < input_size_) bounds_.push_back(input_size_);
  if (strands == Strands::both) append_reverse_complement();

  while (size() >> directory_shift_ > std::max(least_directory, 2 * bounds_.size())) {
    ++directory_shift_;
  }
  directory_.resize((size() >> directory_shift_) + 2);
  std::uint64_t bound = 0;
  for (std::uint64_t block = 0; block < directory_.size(); ++block) {
    while (bound + 1 < bounds_.size() && bounds_[bound] <= block << directory_shift_) ++bound;
    directory_[block] = bound;
  }
}

std::uint64_t Text::bytes_for(const Letters& letters, Strands strands) {
  return 8 * strand_count(strands) * (letters.words().size() + 3 * letters.barriers().size());
}

void Text::append_reverse_complement() {
  const std::uint64_t offset = to_bits(input_size_) % 64;
  std::uint64_t* out = words_.data() + 1 + to_bits(input_size_) / 64;
  for (std::uint64_t done = 0; done < input_size_; done += to_letters(64), ++out) {
    const std::uint64_t letters = reverse_complement(behind(input_size_ - done));
    out[0] |= letters >> offset;
    out[1] = letters << 1 << (63 - offset);
  }
  for (std::size_t i = bounds_.size() - 1; i-- > 0;)
    bounds_.push_back(2 * input_size_ - bounds_[i]);
}

}  // namespace bearings::repeats
