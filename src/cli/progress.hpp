#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>

namespace bearings::cli {

/// A line on standard error that shows how far the work is. It appears only on a terminal and after
/// a second, and is wiped at the end.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { wipe(); }

  bool on_terminal() const { return on_terminal_; }

  /// What a stage of the work calls with its share done, or 0 if that is unknown. Threads may call
  /// it at once. It is empty when there is no terminal.
  std::function<void(double)> stage(std::string name);

  void wipe();

 private:
  using Clock = std::chrono::steady_clock;

  void show(const std::string& stage, double share);

  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_update_ = start_ + std::chrono::seconds(1);
  int width_ = 0;
  std::mutex mutex_;
};

}  // namespace bearings::cli
