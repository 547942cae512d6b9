#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/reads.hpp"
#include "reads/read_counts.hpp"

namespace bearings::reads {

/// One question, put to the engine and to the oracle. The tests and the fuzzer share it.
struct ReadTrial {
  std::string input;      ///< A, C, G, T and the barrier N.
  std::string against{};  ///< Only a place to match.
  bool both_strands = true;
  std::uint32_t k = 1;
  unsigned mismatches = 0;

  /// Any tuning that the question allows. `below(n)` chooses a number below n.
  template <class Below>
  Tuning draw_tuning(const Below& below) const {
    const unsigned block = k / (mismatches + 1);
    Tuning tuning;
    tuning.by_table = k <= 6 && below(3) == 0;
    tuning.window = below(3) == 0 ? 1 : 1 + below(std::clamp(block / 2, 1U, widest_window));
    const unsigned shortest = tuning.window == 1 ? 1 : tuning.window + 1;
    const unsigned longest = std::min(block + 1 - tuning.window, longest_seed);
    tuning.seed = below(2) == 0 ? longest : shortest + below(longest - shortest + 1);
    tuning.only_wanted_seeds = below(2) == 0;
    tuning.largest_sieved = 1U << below(9);
    tuning.row_words = below(2) * below(most_row_words + 1);
    tuning.split_cost = below(2) == 0 ? 0.01 * (1 + below(20)) : tuning.split_cost;
    tuning.crowded_core = below(2) == 0 ? below(3) : tuning.crowded_core;
    const std::size_t size = input.size() + against.size();
    if (below(3) == 0) tuning.most_rows = size / (4 + below(12)) + 2 + below(16);
    if (below(3) == 0) tuning.largest_pass = size / (1 + below(4));
    tuning.bucket_size = 1U << below(10);
    return tuning;
  }

  /// The first wanted base where the two differ, or npos. `is_wanted(letter)` is asked in order.
  template <class IsWanted>
  std::size_t first_fault(const Tuning& tuning, const Resources& resources,
                          const IsWanted& is_wanted) const {
    Letters letters(2);
    append(input, letters);
    letters.end_input();
    append(against, letters);
    std::vector<bool> asked(letters.input_size());
    std::vector<Span> wanted;
    for (std::uint64_t letter = 0; letter < asked.size(); ++letter) {
      asked[letter] = is_wanted(letter);
      if (!asked[letter]) continue;
      if (wanted.empty() || wanted.back().end < letter) wanted.push_back({letter, letter});
      ++wanted.back().end;
    }
    Team team(resources);
    Budget budget(1 << 30);
    const Strands strands = both_strands ? Strands::both : Strands::forward;
    const ReadCounts counted(letters, strands, {k, mismatches, false, wanted}, tuning, team,
                             budget);
    const ReadCounts marked(letters, strands, {k, mismatches, true, wanted}, tuning, team, budget);
    std::vector<std::uint64_t> counts(asked.size());
    counted.read(0, counts);

    const auto expected = oracles::read_counts(input + 'N' + against, both_strands, k, mismatches);
    for (std::size_t base = 0, letter = 0; base < input.size(); letter += input[base++] != 'N') {
      if (expected[base] == 0 || !asked[letter]) continue;
      const std::uint64_t back = std::min<std::uint64_t>(letter, base % 64);
      const auto is_repeated = [&](const ReadCounts& result) {
        return (result.repeated(letter - back) >> back & 1) != 0;
      };
      if (counts[letter] != expected[base] || is_repeated(marked) != (expected[base] > 1) ||
          is_repeated(counted) != is_repeated(marked)) {
        return base;
      }
    }
    return std::string::npos;
  }

  static void append(const std::string& bases, Letters& letters) {
    for (const char base : bases) {
      base == 'N' ? letters.add_barrier()
                  : letters.append(std::uint64_t{std::string_view("ACGT").find(base)} << 62, 1);
    }
  }
};

}  // namespace bearings::reads
