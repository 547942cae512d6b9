#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bearings::generate {

class Random;

enum class Group {
  classic,      ///< The eleven roads that string algorithms are usually timed on.
  adversarial,  ///< Hard for sorting by keys, for sampling or for skipping copies.
  ants,         ///< The extremes of Ants.
};

/// A kind of input to either problem.
struct Family {
  std::string_view name;
  Group group;
  std::string_view description;
  std::string (*make)(std::size_t size, Random& random);
};

std::span<const Family> families();

std::string_view group_name(Group group);

/// Throws InputError, which lists the names, if there is no such family.
const Family& family_named(std::string_view name);

/// `size` letters L or P, the same on every platform. O(size) time.
std::string letters(const Family& family, std::size_t size, std::uint64_t seed = 1);

}  // namespace bearings::generate
