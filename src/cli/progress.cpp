#include "cli/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace bearings::cli {

Progress::Progress() : on_terminal_(isatty(STDERR_FILENO) == 1) {}

std::function<void(double)> Progress::stage(std::string name) {
  if (!on_terminal_) return {};
  return [this, name = std::move(name)](double share) { show(name, share); };
}

void Progress::show(const std::string& stage, double share) {
  const std::scoped_lock lock(mutex_);
  const auto now = Clock::now();
  if (now < next_update_) return;
  next_update_ = now + std::chrono::milliseconds(100);
  std::string line = std::to_string((now - start_) / std::chrono::seconds(1)) + " s: " + stage;
  if (share > 0) line += ", " + std::to_string(static_cast<int>(100 * share)) + "%";
  width_ = std::max(width_, static_cast<int>(line.size()));
  std::fprintf(stderr, "\r%-*s", width_, line.c_str());
}

void Progress::wipe() {
  const std::scoped_lock lock(mutex_);
  if (width_ > 0) std::fprintf(stderr, "\r%*s\r", std::exchange(width_, 0), "");
}

}  // namespace bearings::cli
