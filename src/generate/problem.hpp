#pragma once

#include <bearings/error.hpp>
#include <string_view>

#include "formats/place.hpp"

namespace bearings::generate {

enum class Problem { turns, ants };

/// Throws InputError unless `name` is "turns" or "ants".
inline Problem problem_named(std::string_view name) {
  if (name == "turns") return Problem::turns;
  if (name == "ants") return Problem::ants;
  throw InputError("found " +
                   (name.empty() ? "no problem" : "the problem " + formats::in_quotes(name)) +
                   ", expected turns or ants");
}

/// The largest input of the original contest.
constexpr std::int64_t contest_size(Problem problem) {
  return problem == Problem::turns ? 500'000 : 300'000;
}

}  // namespace bearings::generate
