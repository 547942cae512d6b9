#pragma once

#include <stdexcept>

namespace bearings {

/// The input or an option is wrong. The message says where, what was found and what was expected.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// The job does not fit in the memory allowed. The message gives the amount needed.
class MemoryError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace bearings
