#pragma once

#include <algorithm>
#include <bearings/column.hpp>
#include <bearings/resources.hpp>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "base/span.hpp"

namespace bearings {

/// The threads of one computation, with their instruction set and their progress. Helpers start
/// when there is first work for them. The caller waits only for tasks that have begun, never for a
/// helper to be scheduled, so a busy machine costs it nothing.
class Team {
 public:
  /// `worker` is below `threads()` and names one thread. Worker 0 is the caller.
  using Task = std::function<void(std::size_t task, unsigned worker)>;

  /// Has fewer threads than were asked for if more than `useful` would idle, or if their own
  /// memory would not fit. Keeps a reference to `resources.progress`.
  explicit Team(const Resources& resources, std::uint64_t useful = most_threads);
  explicit Team(Resources&&, std::uint64_t = 0) = delete;
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  unsigned threads() const { return threads_; }
  Isa isa() const { return isa_; }

  /// Calls `work` for each task below `tasks`, handing them out in increasing order. Together they
  /// are `share` of the computation. After an exception no further task starts, and the first one
  /// is rethrown. Tasks must not call `run`.
  void run(std::size_t tasks, double share, const Task& work);

  /// Cuts 0 to `size` into `each` ranges a thread, and calls `work(range, worker)` on each.
  template <class Work>
  void run_ranges(std::uint64_t size, double share, const Work& work, std::uint64_t each = 8) {
    constexpr std::uint64_t longest = 1 << 20;  // So that progress is polled.
    const std::uint64_t step = std::min(size / (each * threads_) + 1, longest);
    run((size + step - 1) / step, share, [&](std::size_t range, unsigned worker) {
      work(Span{range * step, std::min(size, (range + 1) * step)}, worker);
    });
  }

  /// A plain loop, on all threads once it is long enough to be worth waking them.
  template <class Work>
  void for_each_index(std::size_t count, const Work& work) {
    constexpr std::size_t task_size = 1 << 14;
    run(count / task_size + 1, 0, [&](std::size_t task, unsigned) {
      const std::size_t end = std::min(count, (task + 1) * task_size);
      for (std::size_t index = task * task_size; index < end; ++index) work(index);
    });
  }

  /// A column for all threads to fill. Each clears whole huge pages of it beforehand, since the
  /// first touch of one holds up all others that want it.
  template <class T>
  Column<T> column(std::size_t size) {
    Column<T> values(size);
    touch_pages(values.data(), size * sizeof(T));
    return values;
  }

  /// Adds `share` to the progress, and throws if the computation has failed or was cancelled. `run`
  /// calls it around tasks, so only long tasks and long serial steps need to.
  void poll(unsigned worker = 0, double share = 0);

 private:
  struct Shared;

  void start_helpers(std::size_t tasks);
  void touch_pages(void* zeros, std::size_t bytes);

  const std::function<void(double)>& progress_;
  unsigned threads_;
  unsigned started_ = 1;
  Isa isa_;
  std::shared_ptr<Shared> shared_;  // Helpers outlive the team by a moment.
};

}  // namespace bearings
