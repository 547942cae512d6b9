#pragma once

#include <cstddef>
#include <functional>

namespace bearings {

/// Calls `work(task, worker)` for each task below `tasks`, handing them out in increasing order.
/// `worker` is below `threads` and names one thread; worker 0 is the caller. After an exception no
/// further task starts, and the first one is rethrown.
void parallel_for(std::size_t tasks, unsigned threads,
                  const std::function<void(std::size_t task, unsigned worker)>& work);

}  // namespace bearings
