#include <bearings/turns.hpp>

#include "formats/contest.hpp"
#include "repeats/repeats.hpp"

namespace bearings {

std::vector<std::uint32_t> turns(std::string_view road, const Resources& resources) {
  formats::TextSource source(road);
  const Letters letters = formats::read_contest(source);
  const auto lengths = repeats::find_repeats(letters, repeats::Strands::forward, resources);
  std::vector<std::uint32_t> answers(letters.size());
  lengths.read(0, answers);
  return answers;
}

}  // namespace bearings
