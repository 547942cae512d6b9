#include <bearings/ants.hpp>

#include "ants/ant_row.hpp"
#include "formats/contest.hpp"

namespace bearings {

std::vector<std::uint32_t> ants(std::string_view directions) {
  formats::TextSource source(directions);
  const Letters letters = formats::read_contest(source);
  std::vector<std::uint32_t> collisions(letters.size());
  AntRow(letters).read(0, collisions);
  return collisions;
}

}  // namespace bearings
