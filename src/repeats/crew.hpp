#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "support/cpu.hpp"
#include "support/parallel.hpp"

namespace bearings::repeats {

/// The threads of one computation, and its progress.
class Crew {
 public:
  Crew(unsigned threads, Isa isa, const std::function<void(double)>& progress)
      : team_(threads), threads_(threads), isa_(isa), progress_(progress) {}

  unsigned threads() const { return threads_; }

  /// Calls `work(task, worker)`, compiled for the best instruction set, for each task. Together the
  /// tasks are `share` of the whole computation.
  template <class Work>
  void run(std::size_t tasks, double share, const Work& work) {
    team_.run(tasks, [&](std::size_t task, unsigned worker) {
      if (worker == 0 && progress_) {
        progress_(
            std::min(1.0, done_ + share * static_cast<double>(task) / static_cast<double>(tasks)));
      }
      run_with(isa_, [&] { work(task, worker); });
    });
    done_ += share;
  }

  /// Cuts 0 to `size` into ranges and calls `work(begin, end, worker)` on each.
  template <class Work>
  void run_ranges(std::size_t size, double share, const Work& work) {
    constexpr std::size_t ranges_per_thread = 8;
    const std::size_t ranges = std::min(size, ranges_per_thread * threads_);
    run(ranges, share, [&](std::size_t range, unsigned worker) {
      work(size * range / ranges, size * (range + 1) / ranges, worker);
    });
  }

 private:
  Team team_;
  unsigned threads_;
  Isa isa_;
  const std::function<void(double)>& progress_;
  double done_ = 0;
};

}  // namespace bearings::repeats
