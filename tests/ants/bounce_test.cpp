#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bearings/bearings.hpp>
#include <functional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "oracles/arena.hpp"

namespace bearings {
namespace {

using oracles::Walker;
using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Ants = std::vector<Walker>;
using Random = std::mt19937_64;

constexpr std::array arenas = {Arena::line, Arena::ring, Arena::walls, Arena::stick};

Outcome outcome_of(const Ants& ants, const World& world, const Resources& resources = {}) {
  std::vector<std::int64_t> positions;
  std::vector<std::int8_t> directions;
  for (const Walker& ant : ants) {
    positions.push_back(ant.position);
    directions.push_back(static_cast<std::int8_t>(ant.direction));
  }
  return bounce(positions, directions, world, resources);
}

/// Columns that the outcome lacks keep Walker's defaults.
Ants bounced(const Ants& ants, const World& world, unsigned threads = 1) {
  const Outcome outcome = outcome_of(ants, world, {.threads = threads});
  Ants after(ants.size());
  for (std::size_t i = 0; i < ants.size(); ++i) {
    after[i].direction = outcome.direction[i] > 0 ? 1 : -1;
    after[i].collisions = outcome.collisions[i];
    if (!outcome.position.empty()) after[i].position = outcome.position[i];
    if (!outcome.fell_at.empty()) after[i].fell_at = outcome.fell_at[i];
  }
  return after;
}

World world_of(Arena arena, std::int64_t length, std::optional<std::int64_t> time) {
  return {arena, arena == Arena::line ? 0 : length, time};
}

std::int64_t between(Random& random, std::int64_t least, std::int64_t most) {
  return std::uniform_int_distribution(least, most)(random);
}

/// Up to `count` ants on multiples of `step`, in random order. Either direction may be rare.
Ants scatter(Random& random, std::int64_t count, Arena arena, std::int64_t length,
             std::int64_t step = 1) {
  const std::int64_t least = arena == Arena::line ? -length : 0;
  const std::int64_t most = arena == Arena::ring ? length - 1 : length;
  const std::int64_t rights = between(random, 0, 16);
  std::set<std::int64_t> spots;
  for (; count > 0; --count) {
    const std::int64_t margin = (most - least) / 16;  // So that the ends are often taken.
    spots.insert(std::clamp(between(random, least - margin, most + margin), least, most) / step);
  }
  Ants ants;
  for (const std::int64_t spot : spots) {
    ants.push_back({spot * step, between(random, 0, 15) < rights ? 1 : -1});
  }
  std::ranges::shuffle(ants, random);
  return ants;
}

/// Calls `check` with every way to leave each of `spots` spots empty or put an ant on it.
void for_each_colony(std::int64_t spots, const std::function<void(const Ants&)>& check) {
  std::vector<Ants> colonies(1);
  for (std::int64_t spot = 0; spot < spots; ++spot) {
    for (const Ants& colony : std::vector(colonies)) {
      for (const int direction : {-1, 1}) {
        colonies.push_back(colony);
        colonies.back().push_back({spot, direction});
        check(colonies.back());
        if (testing::Test::HasFailure()) return;
      }
    }
  }
}

TEST(Bounce, EqualsTheWalkInEverySmallArena) {
  for (const Arena arena : arenas) {
    for (std::int64_t length = 1; length <= 6; ++length) {
      for_each_colony(arena == Arena::ring ? length : length + 1, [&](const Ants& ants) {
        for (std::int64_t time = 0; time <= 2 * length + 2; ++time) {
          const World world = world_of(arena, length, time);
          ASSERT_EQ(bounced(ants, world), oracles::walk(ants, world))
              << testing::PrintToString(ants) << " in " << length << " at " << time;
        }
      });
    }
  }
}

TEST(Bounce, WithoutATimeRunsUntilNothingMoreHappens) {
  constexpr std::int64_t length = 7;
  for (const Arena arena : {Arena::line, Arena::stick}) {
    for_each_colony(length + 1, [&](const Ants& ants) {
      Ants expected = oracles::walk(ants, world_of(arena, length, length));
      for (Walker& ant : expected) ant.position = 0;
      ASSERT_EQ(bounced(ants, world_of(arena, length, std::nullopt)), expected);
    });
  }
}

TEST(Bounce, EqualsTheWalkOnSeededColonies) {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    const Arena arena = arenas[round % 4];
    const bool large = round < 12;  // Several blocks, for a short time.
    const std::int64_t length = large ? 9000 : between(random, 1, 100);
    const Ants ants = scatter(random, large ? 7000 : between(random, 1, 40), arena, length);
    const World world = world_of(arena, length, between(random, 0, large ? 20 : 5 * length));
    ASSERT_EQ(bounced(ants, world, 1 + round % 3), oracles::walk(ants, world)) << round;
  }
}

TEST(Bounce, EqualsTheScaledWalkAtTheLimits) {
  constexpr std::int64_t units = 10;
  constexpr std::int64_t scale = bounce_limit / units;
  Random random(2);
  for (int round = 0; round < 4000; ++round) {
    const Arena arena = arenas[round % 4];
    Ants ants = scatter(random, between(random, 1, 8), arena, units);
    const std::int64_t time = between(random, 0, units);
    Ants expected = oracles::walk(ants, world_of(arena, units, time));
    for (Walker& ant : ants) ant.position *= scale;
    for (Walker& ant : expected) {
      ant.position *= scale;
      if (ant.fell_at != Outcome::not_fallen) ant.fell_at *= scale;
    }
    ASSERT_EQ(bounced(ants, world_of(arena, bounce_limit, time * scale)), expected) << round;
  }
}

TEST(Bounce, RepeatsAfterItsPeriod) {
  Random random(3);
  for (int round = 0; round < 1000; ++round) {
    const Arena arena = round % 2 == 0 ? Arena::ring : Arena::walls;
    const std::int64_t count = between(random, 1, 20);
    const std::int64_t length = between(random, 1, bounce_limit / 40 >> between(random, 0, 54));
    const Ants ants = scatter(random, count, arena, length);
    const std::int64_t n = std::ssize(ants);
    const std::int64_t rights = std::ranges::count(ants, 1, &Walker::direction);
    const std::int64_t period = arena == Arena::ring ? n * length : 2 * length;
    const std::int64_t periods = bounce_limit / period;
    const std::int64_t time = between(random, 0, bounce_limit % period);

    Ants expected = bounced(ants, {arena, length, time});
    for (Walker& ant : expected)
      ant.collisions += periods * [&] {
        // In a period, every two ghosts that walk opposite ways meet twice a lap.
        if (arena == Arena::ring) return 4 * rights * (n - rights);
        const Walker& start = ants[&ant - expected.data()];
        const auto before = [&](const Walker& other) { return other.position < start.position; };
        const std::int64_t rank = std::ranges::count_if(ants, before);
        return n * (std::int64_t{rank > 0} + std::int64_t{rank < n - 1});
      }();
    ASSERT_EQ(bounced(ants, {arena, length, time + periods * period}), expected) << round;
  }
}

TEST(Bounce, RunsBackwardsWhenEveryAntTurnsRound) {
  Random random(4);
  int reversed = 0;
  for (int round = 0; round < 900; ++round) {
    const Arena arena = arenas[round % 3];
    const bool line = arena == Arena::line;  // Its ants must also end within the limit.
    const std::int64_t most = line ? bounce_limit / 2 : bounce_limit;
    const std::int64_t length = most >> between(random, 0, 1) * between(random, 0, 30);
    Ants ants = scatter(random, round < 9 ? 40'000 : between(random, 1, 50), arena, length);
    const auto at_an_end = [&](const Walker& ant) { return ant.position % length == 0; };
    if (arena == Arena::walls) std::erase_if(ants, at_an_end);
    if (ants.empty()) continue;
    const World world = world_of(arena, length, between(random, most / 2, most));

    Ants after = bounced(ants, world, 2);
    std::set<std::int64_t> spots;
    for (const Walker& ant : after) spots.insert(ant.position);
    if (spots.size() < ants.size() || std::ranges::any_of(after, at_an_end)) continue;
    for (std::size_t i = 0; i < ants.size(); ++i) {
      after[i].direction *= -1;
      ants[i].direction *= -1;
      ants[i].collisions = after[i].collisions;
    }
    ASSERT_EQ(bounced(after, world), ants) << round;
    ++reversed;
  }
  EXPECT_GT(reversed, 800);
}

TEST(Bounce, CountsTheMostCollisionsThatCanHappen) {
  const Ants after = bounced({{0, 1}, {1, -1}}, {Arena::ring, 2, bounce_limit});
  EXPECT_THAT(after, ElementsAre(Walker{0, 1, bounce_limit}, Walker{1, -1, bounce_limit}));
  EXPECT_THAT(outcome_of({{-bounce_limit, 1}, {bounce_limit, -1}}, {}).collisions,
              ElementsAre(1, 1));
}

TEST(Bounce, HasTheContestAsItsSimplestCase) {
  Random random(5);
  std::string letters;
  Ants row;
  for (std::int64_t x = 0; x < 300'000; ++x) {
    letters += "LR"[random() % 2];
    row.push_back({x, letters.back() == 'R' ? 1 : -1});
  }
  EXPECT_THAT(outcome_of(row, {}).collisions, ElementsAreArray(ants(letters)));
}

TEST(Bounce, NamesWhatIsWrong) {
  const auto expect_error = [](const Ants& ants, const World& world, const char* message) {
    EXPECT_THAT([&] { outcome_of(ants, world); }, ThrowsMessage<InputError>(HasSubstr(message)));
  };
  expect_error({}, {}, "number of ants: found 0");
  expect_error({{1, 1}, {2, 0}}, {}, "direction of ant 2: found 0");
  expect_error({{bounce_limit + 1, 1}}, {}, "position of ant 1");
  expect_error({{8, 1}}, {Arena::ring, 8, 1}, "found 8, expected 0 to 7");
  expect_error({{-1, 1}}, {Arena::stick, 8}, "found -1, expected 0 to 8");
  expect_error({{0, 1}}, {Arena::walls, 8}, "found no time");
  expect_error({{0, 1}}, {Arena::walls, 0, 1}, "length: found 0");
  expect_error({{0, 1}}, {Arena::line, 5}, "length: found 5");
  expect_error({{0, 1}}, {Arena::line, 0, -1}, "time: found -1");
  const std::vector<std::int64_t> two = {1, 2};
  const std::vector<std::int8_t> one = {1};
  EXPECT_THROW(bounce(two, one), InputError);
  EXPECT_THROW(outcome_of({{0, 1}}, {}, {.memory = 8}), MemoryError);
}

TEST(Bounce, FindsEverySharedSpot) {
  for (const Arena arena : arenas) {
    const World world = world_of(arena, 3, bounce_limit);
    for_each_colony(arena == Arena::ring ? 3 : 4, [&](const Ants& colony) {
      for (std::size_t twin = 0; twin < 2 * colony.size(); ++twin) {
        Ants ants = colony;
        ants.resize(colony.size() + 9, {colony[twin / 2].position, twin % 2 == 0 ? 1 : -1});
        const std::string pair =
            "ants " + std::to_string(twin / 2 + 1) + " and " + std::to_string(colony.size() + 1);
        ASSERT_THAT([&] { outcome_of(ants, world); }, ThrowsMessage<InputError>(HasSubstr(pair)));
      }
    });
  }
}

TEST(Bounce, StopsWhenProgressThrows) {
  const Resources cancel{.threads = 1, .progress = [](double done) {
                           if (done > 0.5) throw std::logic_error("stop");
                         }};
  EXPECT_THROW(outcome_of({{0, 1}}, {}, cancel), std::logic_error);
}

}  // namespace
}  // namespace bearings
