#include <bearings/turns.hpp>

#include "formats/contest.hpp"
#include "repeats/repeats.hpp"
#include "support/machine.hpp"

namespace bearings {

std::vector<std::uint32_t> turns(std::string_view road, const Resources& resources) {
  formats::TextSource source(road);
  const Letters letters = formats::read_contest(source);
  const auto lengths = repeats::find_repeats(letters, repeats::Strands::forward, resources);
  return formats::collect_answers(letters.size(),
                                  std::bind_front(&repeats::RepeatLengths::read, &lengths),
                                  thread_count(resources.threads));
}

}  // namespace bearings
