#include "repeats/repeats.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <ranges>
#include <string>
#include <vector>

#include "each_isa.hpp"
#include "oracles/driver.hpp"

namespace bearings::repeats {
namespace {

class Repeats : public EachIsa {};
INSTANTIATE_TEST_SUITE_P(, Repeats, every_isa(), isa_suffix);

/// What the surprises of a forecast stand in for.
enum class Use : std::uint8_t { nothing, anchors, short_repeats };
constexpr std::array every_use{Use::nothing, Use::anchors, Use::short_repeats};

Tuning with(Use use, Tuning tuning) {
  constexpr double always = 1e9;
  tuning.surprises_for_anchors = use == Use::anchors ? always : 0;
  tuning.surprises_for_short = use == Use::short_repeats ? always : 0;
  tuning.may_be_denser = false;
  return tuning;
}

using Lengths = std::vector<std::uint32_t>;

// Texts here are digits 0 to 3, with | for a barrier.

void append(const std::string& text, Letters& letters) {
  for (const char letter : text) {
    if (letter == '|') {
      letters.add_barrier();
    } else {
      letters.append(static_cast<std::uint64_t>(letter - '0') << (64 - letters.letter_bits()), 1);
    }
  }
}

Letters pack(const std::string& text, unsigned letter_bits) {
  Letters letters(letter_bits);
  append(text, letters);
  return letters;
}

/// Tries every distance between two copies.
Lengths by_definition(const std::string& input, Strands strands) {
  std::string text = input + '|';
  if (strands == Strands::both) {
    for (const char letter : std::views::reverse(input)) {
      text += letter == '|' ? '|' : static_cast<char>('3' - letter + '0');
    }
  }
  Lengths longest(text.size());
  for (std::size_t distance = 1; distance < text.size(); ++distance) {
    std::uint32_t match = 0;
    for (std::size_t i = text.size() - distance; i-- > 0;) {
      match = text[i] == text[i + distance] && text[i] != '|' ? match + 1 : 0;
      longest[i] = std::max(longest[i], match);
      longest[i + distance] = std::max(longest[i + distance], match);
    }
  }
  Lengths lengths;
  for (std::size_t i = 0; i < input.size(); ++i) {
    if (input[i] != '|') lengths.push_back(longest[i]);
  }
  return lengths;
}

Lengths by_engine(const Letters& letters, Strands strands, const Tuning& tuning,
                  const Resources& resources) {
  Lengths lengths(letters.input_size());
  Budget budget(0);
  Team team(resources);
  find_repeats(letters, strands, team, budget, tuning).read(0, lengths);
  return lengths;
}

/// Random letters, runs, barriers and changed copies of what came before, on either strand.
std::string tangled_text(std::mt19937& random, std::size_t size, unsigned alphabet) {
  const auto below = [&](std::size_t bound) { return random() % bound; };
  const auto letter = [&] { return static_cast<char>('0' + below(alphabet)); };
  const std::size_t scale = 1 + below(size);
  const bool with_barriers = below(2) == 0;
  std::string text(1, letter());
  while (text.size() < size) {
    const std::size_t length = 1 + below(1 + below(scale));
    const std::size_t kind = below(8);
    const std::size_t back =
        1 + below(kind < 4 ? std::min(text.size(), 1 + below(40)) : text.size());
    const std::size_t source = text.size() - back;
    for (std::size_t i = 0; i < length; ++i) {
      if (kind == 0) {
        text += letter();
      } else if (kind < 7) {
        text += text[source + i];
      } else if (i <= source && text[source - i] != '|') {
        text += static_cast<char>('0' + alphabet - 1 - (text[source - i] - '0'));
      }
    }
    text += with_barriers && below(4) == 0 ? '|' : letter();
  }
  return text.substr(0, size);
}

TEST_P(Repeats, EachPhaseEqualsTheDriverOnEveryShortRoad) {
  // Long repeats begin at 5 and at 7 letters; the second tuning also needs passes and pairs.
  const Tuning dense{
      .gram = 4, .spread = 1, .shortest_phrase = 0, .context_bits = 2, .tiny_text = 0};
  const Tuning cramped{.gram = 4,
                       .spread = 2,
                       .shortest_phrase = 8,
                       .context_bits = 2,
                       .tiny_text = 0,
                       .bucket_size = 2,
                       .largest_pass = 4};
  const std::array tunings{with(Use::nothing, dense), with(Use::anchors, dense),
                           with(Use::nothing, cramped), with(Use::short_repeats, cramped)};
  for (unsigned size = 1; size <= 14; ++size) {
    for (unsigned pattern = 0; pattern < 1U << size; ++pattern) {
      std::string road = oracles::road_of(size, pattern);
      const Lengths expected = oracles::turns_by_driving(road);
      for (char& turn : road) turn = turn == 'L' ? '0' : '1';
      for (const Tuning& tuning : tunings) {
        ASSERT_EQ(by_engine(pack(road, 1), Strands::forward, tuning, resources(1)), expected)
            << road;
      }
    }
  }
}

TEST_P(Repeats, EqualsTheDefinitionUnderAnyTuning) {
  std::mt19937 random(1);
  const auto below = [&](unsigned bound) { return static_cast<unsigned>(random() % bound); };
  for (int round = 0; round < 6000; ++round) {
    const unsigned letter_bits = 1 + below(2);
    const Strands strands = letter_bits == 2 && below(2) == 0 ? Strands::both : Strands::forward;
    const std::size_t size = 1 + below(round % 100 == 0 ? 10'000 : 700);
    const std::string text = tangled_text(random, size, 2 * letter_bits);
    const Tuning tuning{.gram = 4U << below(5),
                        .spread = 1 + below(1 + below(96)),
                        .shortest_phrase = below(1 + below(300)),
                        .context_bits = 1 + below(16),
                        .tiny_text = 0,
                        .bucket_size = 1U << below(8),
                        .one_pass = 1U << below(12),
                        .largest_pass = below(2) == 0 ? UINT64_MAX : size / (1 + below(8)),
                        .least_position_bits = below(2) * (33 + below(3))};
    ASSERT_EQ(by_engine(pack(text, letter_bits), strands, with(every_use[round % 3], tuning),
                        resources(round % 100 == 0 ? 64 : 1 + below(3))),
              by_definition(text, strands))
        << "round " << round << ": " << text;
  }
}

TEST_P(Repeats, EqualsTheDefinitionAroundWordAndBlockSizes) {
  std::mt19937 random(2);
  for (const std::size_t boundary : {32, 64, 128, 256, 2048, 4096}) {
    for (std::size_t size = boundary - 2; size <= boundary + 2; ++size) {
      for (const unsigned letter_bits : {1U, 2U}) {
        const Strands strands = letter_bits == 2 ? Strands::both : Strands::forward;
        for (const auto& text :
             {tangled_text(random, size, 2 * letter_bits), std::string(size, '0')}) {
          const Lengths expected = by_definition(text, strands);
          for (const Use use : every_use) {
            const Tuning tuning = with(use, {.tiny_text = 0});
            ASSERT_EQ(by_engine(pack(text, letter_bits), strands, tuning, resources(1)), expected)
                << text;
          }
        }
      }
    }
  }
}

TEST_P(Repeats, EqualsTheDefinitionOnNoisyPeriods) {
  std::mt19937 random(6);
  for (unsigned round = 0; round < 60; ++round) {
    const unsigned letter_bits = 1 + round % 2;
    const Strands strands = letter_bits == 2 ? Strands::both : Strands::forward;
    const auto letter = [&] { return static_cast<char>('0' + random() % (1U << letter_bits)); };
    std::string unit(1 + random() % 6, '0');
    std::ranges::generate(unit, letter);
    // From every other letter to gaps that no tag holds.
    const unsigned gap = 2U << random() % 9;
    std::string text;
    while (text.size() < 3000)
      text += random() % gap == 0 ? letter() : unit[text.size() % unit.size()];
    const Lengths expected = by_definition(text, strands);
    // The last two leave the choice to the engine, and make it depend on the buckets.
    for (const Tuning& tuning :
         {with(Use::nothing, {}), with(Use::anchors, {}), with(Use::short_repeats, {}), Tuning{},
          Tuning{
              .surprises_for_anchors = 0, .surprises_for_short = 0.2 / gap, .largest_pass = 256}}) {
      ASSERT_EQ(by_engine(pack(text, letter_bits), strands, tuning, resources(2)), expected)
          << text;
    }
  }
}

TEST_P(Repeats, AnyRangeReadsAsTheWholeDoes) {
  std::mt19937 random(3);
  const Letters letters = pack(tangled_text(random, 20'000, 4), 2);
  Budget budget(0);
  const RepeatLengths found = find_repeats(letters, Strands::both, resources(2), budget);
  Lengths whole(letters.size());
  found.read(0, whole);
  for (int round = 0; round < 300; ++round) {
    const std::size_t first = random() % whole.size();
    Lengths part(random() % (whole.size() - first));
    found.read(first, part);
    ASSERT_TRUE(std::equal(part.begin(), part.end(), &whole[first])) << first;
  }
}

TEST_P(Repeats, LettersPastTheInputOnlyMatch) {
  std::mt19937 random(4);
  for (int round = 0; round < 300; ++round) {
    const std::string text = tangled_text(random, 2 + random() % 900, 4);
    const std::size_t cut = 1 + random() % (text.size() - 1);
    Letters letters = pack(text.substr(0, cut), 2);
    letters.end_input();
    append(text.substr(cut), letters);
    Lengths expected = by_definition(text.substr(0, cut) + '|' + text.substr(cut), Strands::both);
    expected.resize(letters.input_size());
    const Tuning tuning =
        with(every_use[round % 3], {.gram = 4U << round % 5, .spread = 1U + round % 40});
    ASSERT_EQ(by_engine(letters, Strands::both, tuning, resources(2)), expected) << cut << text;
  }
}

#ifdef NDEBUG  // Too slow under a sanitizer.
TEST(LongText, RepeatsPastFourBillionLettersAreFound) {
  std::mt19937 random(5);
  const std::string tail = '|' + tangled_text(random, 3000, 2);
  Letters letters(1);
  for (int half = 0; half < 2; ++half) {
    for (std::uint64_t word = 0; word < (1 << 25) + 1; ++word) letters.append(0, 64);
    letters.add_barrier();
  }
  const std::uint64_t first = letters.size();
  append(tail, letters);
  const Lengths expected = by_definition(std::string(3000, '0') + tail, Strands::forward);
  const Resources resources;
  Team team(resources);
  for (const Use use : every_use) {
    Budget budget(0);
    Lengths found(letters.size() - first);
    find_repeats(letters, Strands::forward, team, budget, with(use, {})).read(first, found);
    EXPECT_EQ(found, Lengths(expected.begin() + 3000, expected.end()));
  }
}
#endif

}  // namespace
}  // namespace bearings::repeats
