#include "explain/trace.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace bearings::explain {
namespace {

constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

/// Works in half units of time and place.
class Tracer {
 public:
  Tracer(std::span<const std::int64_t> positions, std::span<const std::int8_t> directions,
         const World& world)
      : arena_(world.arena), length_(2 * world.length), paths_(positions.size()) {
    for (std::size_t index = 0; index < positions.size(); ++index) {
      ants_.push_back({index, 2 * positions[index], directions[index] > 0});
      record(ants_.back(), Event::start);
    }
    std::ranges::sort(ants_, {}, &Ant::place);
  }

  std::vector<std::vector<Waypoint>> run(std::int64_t until) {
    handle_ends();
    while (time_ < until && !ants_.empty()) {
      step(until - time_);
      handle_ends();
    }
    for (const Ant& ant : ants_) record(ant, Event::stop);
    return std::move(paths_);
  }

 private:
  struct Ant {
    std::size_t index;
    std::int64_t place;
    bool faces_right;
  };

  void record(const Ant& ant, Event event) {
    paths_[ant.index].push_back({event, time_, ant.place});
  }

  void turn(Ant& ant, Event event) {
    ant.faces_right = !ant.faces_right;
    record(ant, event);
  }

  std::int64_t time_to_end(const Ant& ant) const {
    if (arena_ == Arena::line) return never;
    return ant.faces_right ? length_ - ant.place : ant.place;
  }

  std::int64_t time_to_meet_next(std::size_t rank) const {
    if (rank + 1 == ants_.size() && arena_ != Arena::ring) return never;
    const Ant& ant = ants_[rank];
    const Ant& next = ants_[(rank + 1) % ants_.size()];
    if (!ant.faces_right || next.faces_right) return never;
    const std::int64_t gap = next.place - ant.place;
    return (gap > 0 ? gap : gap + length_) / 2;
  }

  /// Moves on to the next event, by `most` at most.
  void step(std::int64_t most) {
    std::vector<std::int64_t> meetings;
    for (std::size_t rank = 0; rank < ants_.size(); ++rank) {
      meetings.push_back(time_to_meet_next(rank));
      most = std::min({most, meetings.back(), time_to_end(ants_[rank])});
    }
    time_ += most;
    for (Ant& ant : ants_) ant.place += ant.faces_right ? most : -most;
    for (std::size_t rank = 0; rank < ants_.size(); ++rank) {
      if (meetings[rank] != most) continue;
      turn(ants_[rank], Event::collision);
      turn(ants_[(rank + 1) % ants_.size()], Event::collision);
    }
  }

  void handle_ends() {
    for (Ant& ant : ants_) {
      if (time_to_end(ant) > 0) continue;
      if (arena_ == Arena::walls) {
        turn(ant, Event::wall);
      } else if (arena_ == Arena::ring) {
        record(ant, Event::leaves_ring);
        ant.place = length_ - ant.place;
        record(ant, Event::enters_ring);
      } else {
        record(ant, Event::fall);
      }
    }
    std::erase_if(ants_, [&](const Ant& ant) { return time_to_end(ant) == 0; });
  }

  Arena arena_;
  std::int64_t length_;
  std::int64_t time_ = 0;
  std::vector<Ant> ants_;  // In their order along the arena, which never changes.
  std::vector<std::vector<Waypoint>> paths_;
};

}  // namespace

std::vector<std::vector<Waypoint>> trace_ants(std::span<const std::int64_t> positions,
                                              std::span<const std::int8_t> directions,
                                              const World& world, std::int64_t until) {
  return Tracer(positions, directions, world).run(2 * until);
}

}  // namespace bearings::explain
