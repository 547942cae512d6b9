#include "cli/command.hpp"

namespace bearings::cli {

Option input_option() { return {"FILE", "PATH", "Input; standard input if absent or -"}; }

Option output_option() {
  return {"-o,--output", "PATH", "Write here, all or nothing, instead of to standard output"};
}

Option threads_option() {
  return {"--threads", "N", "Threads to use (default: every usable core)"};
}

Option memory_option() { return {"--memory", "SIZE", "Bound on peak memory, such as 500M or 12G"}; }

}  // namespace bearings::cli
