#include <bearings/bounce.hpp>
#include <string>
#include <utility>

#include "ants/colony.hpp"
#include "ants/unfolding.hpp"
#include "support/buffer.hpp"
#include "support/machine.hpp"

namespace bearings {
namespace {

[[noreturn]] void reject(const std::string& what, std::int64_t found, const std::string& expected) {
  throw InputError(what + ": found " + std::to_string(found) + ", expected " + expected);
}

bool contains(Interval allowed, std::int64_t value) {
  return value >= allowed.least && value <= allowed.most;
}

void check_within(const std::string& what, std::int64_t value, Interval allowed) {
  if (contains(allowed, value)) return;
  reject(what, value, std::to_string(allowed.least) + " to " + std::to_string(allowed.most));
}

/// `bytes_each` counts the columns that the caller will add to those that every run makes.
void check_memory(std::size_t count, std::size_t bytes_each, const World& world,
                  const Resources& resources) {
  constexpr std::uint64_t always_free = 16
                                        << 20;  // Asking the system would cost more than the job.
  bytes_each += sizeof(Ghost) + sizeof(std::int64_t) * (world.arena == Arena::stick ? 2 : 1);
  const std::uint64_t needed = count * bytes_each;
  if (resources.memory == 0 && needed <= always_free) return;
  const std::uint64_t allowed = resources.memory > 0 ? resources.memory : available_memory();
  if (needed > allowed) {
    throw MemoryError(std::to_string(count) + " ants need " + memory_text(needed) +
                      " of memory, and " + memory_text(allowed) + " is available");
  }
}

template <class T>
Column<T> new_column(std::size_t size) {
  return {Buffer<T>(size), size};
}

/// The outcome, written over the columns of `room`.
Outcome settled(const Unfolding& unfolding, const World& world, Colony room) {
  const std::size_t count = room.directions.size();
  Outcome outcome;
  outcome.direction = std::move(room.directions);
  (world.time ? outcome.position : outcome.collisions) = std::move(room.positions);
  if (world.time) outcome.collisions = new_column<std::int64_t>(count);
  if (world.arena == Arena::stick) outcome.fell_at = new_column<std::int64_t>(count);
  unfolding.settle(outcome);
  return outcome;
}

}  // namespace

SharedSpot::SharedSpot(std::int64_t spot, std::uint32_t earlier_ant, std::uint32_t later_ant)
    : InputError("found ants " + std::to_string(earlier_ant + 1) + " and " +
                 std::to_string(later_ant + 1) + " both at position " + std::to_string(spot) +
                 ", expected distinct positions"),
      position(spot),
      earlier(earlier_ant),
      later(later_ant) {}

Interval starting_room(const World& world) {
  if (world.time) {
    check_within("time", *world.time, {0, bounce_limit});
  } else if (world.arena == Arena::ring || world.arena == Arena::walls) {
    throw InputError("found no time, expected one: on a ring or between walls, ants never stop");
  }
  if (world.arena == Arena::line) {
    if (world.length != 0) reject("length", world.length, "0 for the line, which has no ends");
    return {-bounce_limit, bounce_limit};
  }
  check_within("length", world.length, {1, bounce_limit});
  return {0, world.arena == Arena::ring ? world.length - 1 : world.length};
}

Outcome bounce(Colony colony, const World& world, const Resources& resources) {
  check_memory(colony.positions.size(), 0, world, resources);
  const Unfolding unfolding(colony.positions, colony.directions, world, resources);
  return settled(unfolding, world, std::move(colony));
}

Outcome bounce(std::span<const std::int64_t> positions, std::span<const std::int8_t> directions,
               const World& world, const Resources& resources) {
  const Interval room = starting_room(world);
  const std::size_t count = positions.size();
  check_within("number of ants", std::ssize(positions), {1, most_ants});
  if (directions.size() != count) {
    reject("number of directions", std::ssize(directions),
           std::to_string(count) + ", one for each position");
  }
  for (std::size_t ant = 0; ant < count; ++ant) {
    if (contains(room, positions[ant]) && directions[ant] * directions[ant] == 1) continue;
    const std::string name = " of ant " + std::to_string(ant + 1);
    check_within("position" + name, positions[ant], room);
    reject("direction" + name, directions[ant], "-1 (left) or 1 (right)");
  }
  check_memory(count, sizeof(std::int64_t) + sizeof(std::int8_t), world, resources);
  return settled(Unfolding(positions, directions, world, resources), world,
                 {new_column<std::int64_t>(count), new_column<std::int8_t>(count)});
}

}  // namespace bearings
