#include <bearings/ants.hpp>

#include "ants/ant_row.hpp"
#include "formats/contest.hpp"

namespace bearings {

std::vector<std::uint32_t> ants(std::string_view directions) {
  formats::TextSource source(directions);
  const Letters letters = formats::read_contest(source);
  const AntRow row(letters);
  return formats::collect_answers(letters.size(), std::bind_front(&AntRow::read, &row), 1);
}

}  // namespace bearings
