#include <stdexcept>

#include "cli/command.hpp"

namespace bearings::cli {

Command unique_command() {
  return {"unique", "Not built yet", "", {}, [](const Arguments&) {
            throw std::runtime_error("unique is not built yet");
          }};
}

}  // namespace bearings::cli
