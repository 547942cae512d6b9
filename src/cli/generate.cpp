#include <stdexcept>

#include "cli/command.hpp"

namespace bearings::cli {

Command generate_command() {
  return {"generate", "Not built yet", "", {}, [](const Arguments&) {
            throw std::runtime_error("generate is not built yet");
          }};
}

}  // namespace bearings::cli
