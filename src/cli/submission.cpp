#include <stdexcept>

#include "cli/command.hpp"

namespace bearings::cli {

Command submission_command() {
  return {"submission", "Not built yet", "", {}, [](const Arguments&) {
            throw std::runtime_error("submission is not built yet");
          }};
}

}  // namespace bearings::cli
