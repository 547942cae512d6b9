#pragma once

#include <string_view>

namespace bearings::submission {

/// The text of turns.cpp and ants.cpp with the project's headers pasted in. assemble.cmake defines
/// them at build time.
extern const std::string_view turns_program;
extern const std::string_view ants_program;

}  // namespace bearings::submission
