#include "support/parallel.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <system_error>
#include <thread>
#include <utility>

#include "support/await.hpp"

namespace bearings {

namespace {

/// Linux may queue a new thread behind its creator for a millisecond or more, though other cores
/// are idle. Barring this core for a moment moves it at once.
void move_off_this_core([[maybe_unused]] std::thread& thread) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(sched_getcpu(), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
#endif
}

}  // namespace

/// A helper counts itself busy before it looks whether a round is open, and the caller closes the
/// round before it waits for the busy ones. So no helper sees `work` after `run` has returned.
struct Team::Shared {
  static constexpr std::uint32_t dismissed = UINT32_MAX;

  std::atomic<std::uint32_t> round = 0;  // Odd while it is open.
  std::atomic<std::uint32_t> busy = 0;
  std::atomic<std::size_t> next_task = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  std::size_t tasks = 0;
  const Task* work = nullptr;

  void take_tasks(unsigned worker) {
    try {
      for (std::size_t task = 0; !failed && (task = next_task++) < tasks;) (*work)(task, worker);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }

  void help(unsigned worker) {
    for (std::uint32_t joined = 0;;) {
      await(round, [&](std::uint32_t now) { return now % 2 == 1 && now != joined; });
      ++busy;
      joined = round;
      if (joined != dismissed && joined % 2 == 1) take_tasks(worker);
      if (--busy == 0) busy.notify_one();
      if (joined == dismissed) return;
    }
  }
};

Team::Team(unsigned threads) : shared_(threads > 1 ? std::make_shared<Shared>() : nullptr) {
  for (unsigned worker = 1; worker < threads; ++worker) {
    try {
      std::thread helper([shared = shared_, worker] { shared->help(worker); });
      move_off_this_core(helper);
      helper.detach();
    } catch (const std::system_error&) {
      break;  // The system has no more threads to give; the ones running share the work.
    }
  }
}

Team::~Team() {
  if (!shared_) return;
  shared_->round = Shared::dismissed;
  shared_->round.notify_all();
}

void Team::run(std::size_t tasks, const Task& work) {
  if (!shared_ || tasks < 2) {
    for (std::size_t task = 0; task < tasks; ++task) work(task, 0);
    return;
  }
  Shared& shared = *shared_;
  shared.tasks = tasks;
  shared.work = &work;
  shared.next_task = 0;
  ++shared.round;
  shared.round.notify_all();
  shared.take_tasks(0);
  ++shared.round;
  await(shared.busy, [](std::uint32_t busy) { return busy == 0; });
  if (shared.failed.exchange(false)) std::rethrow_exception(std::exchange(shared.failure, nullptr));
}

void parallel_for(std::size_t tasks, unsigned threads, const Task& work) {
  Team(static_cast<unsigned>(std::min<std::size_t>(threads, tasks))).run(tasks, work);
}

}  // namespace bearings
