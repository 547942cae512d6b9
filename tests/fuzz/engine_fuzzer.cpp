#include <fuzzer/FuzzedDataProvider.h>

#include <string>

#include "divsufsort_pipeline.hpp"
#include "fuzz.hpp"
#include "reads/read_trial.hpp"
#include "repeats/repeats.hpp"

namespace bearings::fuzz {
namespace {

constexpr std::string_view alphabet = "ACGT";

/// The usual sizes, or windows, buckets and passes so small that a short text takes every path.
repeats::Tuning draw_tuning(FuzzedDataProvider& choices) {
  repeats::Tuning tuning;
  if (choices.ConsumeBool()) return tuning;
  tuning.gram = 4U << choices.ConsumeIntegralInRange(0, 4);
  tuning.spread = choices.ConsumeIntegralInRange(1U, 96U);
  tuning.shortest_phrase = choices.ConsumeIntegralInRange(0U, 255U);
  tuning.surprises_for_anchors = choices.PickValueInArray({0., 0., 10.});
  tuning.surprises_for_short = choices.PickValueInArray({0., 0.1, 1e9});
  tuning.may_be_denser = false;
  tuning.context_bits = choices.ConsumeIntegralInRange(1U, 16U);
  tuning.tiny_text = 0;
  tuning.least_position_bits = choices.ConsumeIntegralInRange(0U, 35U);
  tuning.bucket_size = 1U << choices.ConsumeIntegralInRange(0, 7);
  tuning.one_pass = 1U << choices.ConsumeIntegralInRange(0, 11);
  tuning.largest_pass = 1U << choices.ConsumeIntegralInRange(6, 14);
  return tuning;
}

/// Reads the choices as a recipe of letters, barriers and copies, so that a few bytes make long
/// and nested repeats.
std::string draw_text(FuzzedDataProvider& choices, unsigned letter_bits, std::size_t longest_text) {
  const std::size_t letter_mask = (1U << letter_bits) - 1;
  std::string text = "A";
  while (choices.remaining_bytes() > 0 && text.size() < longest_text) {
    const std::size_t step = choices.ConsumeIntegral<std::uint8_t>();
    if (step < 192) {
      for (const int shift : {0, 2, 4}) text += alphabet[step >> shift & letter_mask];
    } else if (step < 200) {
      text += bench::barrier;
    } else {
      const std::size_t source = choices.ConsumeIntegralInRange<std::size_t>(0, text.size() - 1);
      const std::size_t length = choices.ConsumeIntegralInRange<std::size_t>(1, 700);
      for (std::size_t i = 0; i < length; ++i) text += text[source + i];
      if (step >= 236) text[text.size() - 1 - step % length] = alphabet[step & letter_mask];
      if (step < 216 && letter_bits == 2) {
        const std::size_t start = text.size() - length;
        bench::write_reverse_complement(text.substr(start), &text[start]);
      }
    }
  }
  return text;
}

void try_repeats(FuzzedDataProvider& choices, const Resources& resources) {
  const unsigned letter_bits = choices.ConsumeIntegralInRange(1U, 2U);
  const bool both_strands = letter_bits == 2 && choices.ConsumeBool();
  Team team(resources);
  const repeats::Tuning tuning = draw_tuning(choices);
  const std::string text = draw_text(choices, letter_bits, 6000) + bench::barrier;

  // A unique length of 0 means that the repeat runs up to the barrier.
  const auto unique = bench::unique_by_divsufsort(text, both_strands);
  std::vector<std::uint32_t> expected;
  Letters letters(letter_bits);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == bench::barrier) {
      letters.add_barrier();
      continue;
    }
    letters.append(std::uint64_t{alphabet.find(text[i])} << (64 - letter_bits), 1);
    const auto repeat = unique[i] > 0 ? unique[i] - 1 : text.find(bench::barrier, i) - i;
    expected.push_back(static_cast<std::uint32_t>(repeat));
  }

  const auto strands = both_strands ? Strands::both : Strands::forward;
  std::vector<std::uint32_t> found(letters.size());
  Budget budget(1 << 30);
  repeats::find_repeats(letters, strands, team, budget, tuning).read(0, found);
  require(found == expected, "the engine equals the suffix array");
}

void try_reads(FuzzedDataProvider& choices, const Resources& resources) {
  const auto below = [&](std::size_t bound) {
    return choices.ConsumeIntegralInRange(0U, static_cast<unsigned>(bound - 1));
  };
  reads::ReadTrial trial{.input = "",
                         .both_strands = choices.ConsumeBool(),
                         .k = 1 + below(choices.PickValueInArray({16, 70, 300}))};
  trial.mismatches = below(std::min(trial.k, reads::most_mismatches + 1));
  reads::Tuning tuning = trial.draw_tuning(below);
  const unsigned region_size = 1 + below(256);
  const unsigned region_distance = 1 + below(4);
  const unsigned input_quarters = 4 - below(4);
  const std::string text = draw_text(choices, 2, 500);
  trial.input = text.substr(0, text.size() * input_quarters / 4);
  trial.against = text.substr(trial.input.size());
  // The tuning was drawn before the text, and tiny tables would make a long one too slow.
  tuning.most_rows += text.size() / 16;
  tuning.largest_pass = std::max<std::uint64_t>(tuning.largest_pass, text.size() / 2);
  const auto is_wanted = [&](std::uint64_t letter) {
    return letter / region_size % region_distance == 0;
  };
  require(trial.first_fault(tuning, resources, is_wanted) == std::string::npos,
          "the counts equal the oracle's");
}

}  // namespace

void try_input(std::string_view bytes) {
  FuzzedDataProvider choices(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  const Resources resources{
      .threads = choices.PickValueInArray({1U, 1U, 1U, 3U}),
      .isa = choices.PickValueInArray({Isa::portable, Isa::avx2, Isa::avx512})};
  choices.ConsumeBool() ? try_repeats(choices, resources) : try_reads(choices, resources);
}

}  // namespace bearings::fuzz
