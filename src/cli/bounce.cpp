#include <stdexcept>

#include "cli/command.hpp"

namespace bearings::cli {

Command bounce_command() {
  return {"bounce", "Not built yet", "", {}, [](const Arguments&) {
            throw std::runtime_error("bounce is not built yet");
          }};
}

}  // namespace bearings::cli
