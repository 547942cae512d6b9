#include "support/parallel.hpp"

#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace bearings {

void parallel_for(std::size_t tasks, unsigned threads,
                  const std::function<void(std::size_t, unsigned)>& work) {
  std::atomic<std::size_t> next_task = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto take_tasks = [&](unsigned worker) {
    try {
      while (!failed) {
        const std::size_t task = next_task++;
        if (task >= tasks) break;
        work(task, worker);
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    try {
      for (unsigned worker = 1; worker < threads && worker < tasks; ++worker) {
        helpers.emplace_back(take_tasks, worker);
      }
    } catch (const std::system_error&) {
      // The system has no more threads to give; the ones running share the work.
    }
    take_tasks(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace bearings
