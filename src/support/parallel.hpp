#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace bearings {

using Task = std::function<void(std::size_t task, unsigned worker)>;

/// The calling thread and its helpers, kept for several rounds of tasks. The caller waits only for
/// tasks that have begun, never for a helper to be scheduled, so a busy machine costs it nothing.
class Team {
 public:
  explicit Team(unsigned threads);
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team();

  /// Calls `work(task, worker)` for each task below `tasks`, handing them out in increasing order.
  /// `worker` is below `threads` and names one thread; worker 0 is the caller. After an exception
  /// no further task starts, and the first one is rethrown.
  void run(std::size_t tasks, const Task& work);

 private:
  struct Shared;
  std::shared_ptr<Shared> shared_;  // Null when there are no helpers.
};

/// One round of `Team::run`.
void parallel_for(std::size_t tasks, unsigned threads, const Task& work);

}  // namespace bearings
