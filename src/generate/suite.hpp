#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "generate/problem.hpp"

namespace bearings::generate {

using CaseVisitor = std::function<void(const std::string& name, std::string letters)>;

/// Visits the samples, edge cases and worst cases of `problem`, none longer than `most` letters.
/// Sorting by name keeps their order, which is small ones first.
void for_each_case(Problem problem, std::size_t most, std::uint64_t seed, const CaseVisitor& visit);

}  // namespace bearings::generate
