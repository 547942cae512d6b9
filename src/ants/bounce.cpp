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

void check_within(const std::string& what, std::int64_t value, Interval allowed) {
  if (!allowed.contains(value)) reject(what, value, allowed.text());
}

/// What a run needs for each ant, besides the two columns of a colony.
std::size_t bytes_each(Arena arena) {
  return sizeof(Ghost) + sizeof(std::int64_t) * (arena == Arena::stick ? 2 : 1);
}

/// How many ants of this size fit in `budget`, or for 0 in what is free. At least `count`.
std::uint64_t ants_that_fit(std::uint64_t count, std::size_t bytes, std::uint64_t budget) {
  // Asking the system would slow a small job. The margin leaves a growing table its room.
  constexpr std::uint64_t always_free = 32 << 20;
  if (budget == 0) budget = 4 * count * bytes <= always_free ? always_free : available_memory();
  if (count > budget / bytes) {
    throw MemoryError(std::to_string(count) + " ants need " + memory_text(count * bytes) +
                      " of memory, and " + memory_text(budget) + " is available");
  }
  return budget / bytes;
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

std::size_t most_ants_in_memory(std::size_t count) {
  return ants_that_fit(count, bytes_each(Arena::line), 0);
}

Outcome bounce_in_place(Colony& colony, const World& world, const Resources& resources) {
  ants_that_fit(colony.positions.size(), bytes_each(world.arena), resources.memory);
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
    if (room.contains(positions[ant]) && directions[ant] * directions[ant] == 1) continue;
    const std::string name = " of ant " + std::to_string(ant + 1);
    check_within("position" + name, positions[ant], room);
    reject("direction" + name, directions[ant], "-1 (left) or 1 (right)");
  }
  ants_that_fit(count, bytes_each(world.arena) + sizeof(std::int64_t) + 1, resources.memory);
  return settled(Unfolding(positions, directions, world, resources), world,
                 {new_column<std::int64_t>(count), new_column<std::int8_t>(count)});
}

}  // namespace bearings
