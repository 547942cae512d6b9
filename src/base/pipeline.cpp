#include "base/pipeline.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

namespace bearings {
namespace {

/// No thread waits for its turn to deliver: it leaves its item for the one that is delivering, and
/// takes another slot.
class Flow {
 public:
  Flow(const Pipeline& stages, Team& team, double share)
      : stages_(stages),
        team_(team),
        share_each_(share / static_cast<double>(stages.items)),
        free_(Pipeline::slots(team)),
        ready_(free_.size()) {
    std::iota(free_.rbegin(), free_.rend(), 0);
  }

  void serve(unsigned worker) try {
    std::uint64_t item = 0;
    for (unsigned slot = 0; take_slot(slot) && fetch(item, slot);) {
      stages_.work(item, slot);
      deliver_ready(item, slot, worker);
      team_.poll(worker, share_each_);
    }
    end(ended_);
  } catch (...) {
    end(failed_);
    throw;
  }

 private:
  void end(bool& cause) {
    const std::scoped_lock lock(mutex_);
    cause = true;
    freed_.notify_all();
  }

  bool take_slot(unsigned& slot) {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [&] { return ended_ || failed_ || !free_.empty(); });
    if (ended_ || failed_) return false;
    slot = free_.back();
    free_.pop_back();
    return true;
  }

  bool fetch(std::uint64_t& item, unsigned slot) {
    const std::scoped_lock lock(fetching_);
    if (fetched_ >= stages_.items) return false;
    item = std::exchange(fetched_, stages_.items);  // Stays so if there is no item, or it throws.
    if (stages_.fetch && !stages_.fetch(item, slot)) return false;
    fetched_ = item + 1;
    return true;
  }

  void deliver_ready(std::uint64_t item, unsigned slot, unsigned worker) {
    std::unique_lock lock(mutex_);
    ready_[item % ready_.size()] = slot;
    // An item leaves `ready_` before `delivered_` passes it, so one thread delivers at a time.
    while (const auto next = std::exchange(ready_[delivered_ % ready_.size()], std::nullopt)) {
      if (failed_) return;
      const std::uint64_t turn = delivered_;
      lock.unlock();
      stages_.deliver(turn, *next);
      team_.poll(worker);
      lock.lock();
      ++delivered_;
      free_.push_back(*next);
      // Waking a thread for each slot would make delivery the slowest stage, and keep it so.
      if (free_.size() != ready_.size() / 2) continue;
      lock.unlock();  // Or else they would all wake only to queue for it.
      freed_.notify_all();
      lock.lock();
    }
  }

  const Pipeline& stages_;
  Team& team_;
  double share_each_;

  std::mutex fetching_;
  std::uint64_t fetched_ = 0;

  std::mutex mutex_;  // Guards all that follows.
  std::condition_variable freed_;
  std::vector<unsigned> free_;
  std::vector<std::optional<unsigned>> ready_;  // A ring, by item: the slots that await delivery.
  std::uint64_t delivered_ = 0;
  bool ended_ = false;
  bool failed_ = false;
};

}  // namespace

void Pipeline::run(Team& team, double share) const {
  if (items == 0) return;
  Flow flow(*this, team, share);
  team.run(std::min<std::uint64_t>(team.threads(), items), 0,
           [&](std::size_t, unsigned worker) { flow.serve(worker); });
}

}  // namespace bearings
