#include "generate/suite.hpp"

#include <format>
#include <utility>

#include "generate/families.hpp"

namespace bearings::generate {

void for_each_case(Problem problem, std::size_t most, std::uint64_t seed,
                   const CaseVisitor& visit) {
  int count = 0;
  const auto add = [&](std::string_view name, std::string text) {
    if (text.size() > most) return;
    std::string numbered = ++count < 10 ? "0" : "";
    visit(numbered.append(std::to_string(count)).append("-").append(name), std::move(text));
  };
  const auto add_family = [&](const Family& family, std::size_t size) {
    add(std::format("{}-{}", family.name, size), letters(family, size, seed));
  };

  add("sample", problem == Problem::turns ? "LLPPLPL" : "LPPLPL");
  add("sample", problem == Problem::turns ? "LLLLL" : "PLL");
  add("one-left", "L");
  add("one-right", "P");
  add("left-right", "LP");
  add("right-left", "PL");
  add("all-right", "PPPPPP");
  add("odd-first", "PLLLLLLL");
  add("odd-last", "PPPPPPPL");
  for (const std::size_t size : {10, 64, 65, 999}) {
    if (size != most) add_family(family_named("random"), size);  // That one comes below.
  }

  if (problem == Problem::ants) {
    for (const char* name : {"random", "biased", "sparse", "same", "stairs"}) {
      add_family(family_named(name), most);
    }
  }
  for (const Family& family : families()) {
    if ((family.group == Group::ants) == (problem == Problem::ants)) add_family(family, most);
  }
}

}  // namespace bearings::generate
