#include "ants/ant_row.hpp"

#include <algorithm>
#include <bit>

#include "ants/line_collisions.hpp"

namespace bearings {

AntRow::AntRow(const Letters& directions) : directions_(directions) {
  rights_before_word_.reserve(directions.words().size() + 1);
  std::uint32_t rights = 0;
  for (const std::uint64_t word : directions.words()) {
    rights_before_word_.push_back(rights);
    rights += std::popcount(word);
  }
  rights_before_word_.push_back(rights);
}

void AntRow::read(std::uint64_t first, std::span<std::uint32_t> collisions) const {
  const std::uint64_t* words = directions_.words().data();
  std::uint64_t from_left =
      rights_before_word_[first / 64] + std::popcount(words[first / 64] >> 1 >> (63 - first % 64));
  std::uint64_t from_right = directions_.size() - rights_before_word_.back() - (first - from_left);
  for (std::size_t done = 0; done < collisions.size();) {
    const std::uint64_t ant = first + done;
    std::uint64_t word = words[ant / 64] << ant % 64;
    const std::size_t stop = std::min<std::size_t>(collisions.size(), done + 64 - ant % 64);
    for (; done < stop; ++done, word <<= 1) {
      const bool faces_right = (word >> 63) != 0;
      from_right -= !faces_right;
      collisions[done] =
          static_cast<std::uint32_t>(line_collisions(faces_right, from_left, from_right));
      from_left += faces_right;
    }
  }
}

}  // namespace bearings
