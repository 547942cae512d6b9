#include <stdexcept>

#include "cli/command.hpp"

namespace bearings::cli {

Command mappability_command() {
  return {"mappability", "Not built yet", "", {}, [](const Arguments&) {
            throw std::runtime_error("mappability is not built yet");
          }};
}

}  // namespace bearings::cli
