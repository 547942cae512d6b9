#include "repeats/forecast/forecast.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <bitset>
#include <functional>
#include <numeric>

#include "simd/pack_flags.hpp"

namespace bearings::repeats {
namespace {

constexpr std::size_t sample_block = 128;
constexpr std::size_t scan_block = 2048;

constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15;

constexpr unsigned letter_mask = 3;
constexpr unsigned one_vote = 4;

/// Boyer and Moore's majority vote: the next state, by state and letter.
constexpr auto after_vote = [] {
  std::array<std::array<std::uint8_t, 4>, 256> next{};
  for (unsigned state = 0; state < next.size(); ++state) {
    next[state].fill(static_cast<std::uint8_t>(state - one_vote));
    for (std::uint8_t letter = 0; state < one_vote && letter < 4; ++letter)
      next[state][letter] = letter;
    next[state][state & letter_mask] =
        static_cast<std::uint8_t>(state < 252 ? state + one_vote : state);
  }
  return next;
}();

/// A suffix of DNA costs more to sort than one of a road, and a surprise does not.
double bound_for_short(const Text& text, const Tuning& tuning) {
  return tuning.surprises_for_short * (text.letter_bits() == 2 ? 1.4 : 1);
}

}  // namespace

Forecast::Forecast(const Text& text, unsigned context)
    : text_(&text), context_(context), votes_(std::size_t{1} << text.to_bits(context)) {}

/// Writes a bit for each position of `range`, as if the text had no barriers.
void Forecast::mark(Span range, Isa isa, std::uint64_t* marks) const {
  const Text& text = *text_;
  run_with(isa, [&]<class Cpu>(Cpu) BEARINGS_KERNEL {
    const auto context_shift = static_cast<std::uint16_t>(16 - text.to_bits(context_));
    // Multiplying by it moves a letter to the top, in 16-bit lanes where a shift would widen them.
    const auto top_unit = static_cast<std::uint16_t>(1 << (16 - text.letter_bits()));
    const std::uint8_t* const votes = votes_.data();
    alignas(64) std::array<std::uint16_t, scan_block + 1 + Text::piece_slack> pieces;
    alignas(64) std::array<std::uint8_t, scan_block + 64> flags;
    for (std::uint64_t first = range.begin; first < range.end; first += scan_block) {
      const std::size_t size = std::min<std::uint64_t>(scan_block, range.end - first);
      text.read_pieces<Cpu>(first, size + 1, pieces.data());
#pragma GCC unroll 8
      for (std::size_t i = 0; i < size; ++i)
        flags[i] = votes[std::size_t{pieces[i + 1]} >> context_shift];
      for (std::size_t i = 0; i < size; ++i) {
        flags[i] = static_cast<std::uint16_t>(flags[i] * top_unit ^ pieces[i]) >= top_unit ? 1 : 0;
      }
      std::fill_n(&flags[size], 64, 0);
      for (std::size_t i = 0; i < size; i += 64) *marks++ = pack_flags(&flags[i]);
    }
  });
}

Forecast Forecast::learn(const Text& text, const Tuning& tuning, Isa isa) {
  const auto bits = std::min<unsigned>(tuning.context_bits, std::bit_width(text.size()));
  const unsigned context = std::max(1U, static_cast<unsigned>(text.to_letters(bits)));

  // A rare context keeps what its first half forecasts.
  constexpr std::uint64_t first_blocks = 16;
  Forecast rough(text, (context + 1) / 2);
  rough.study(first_blocks, isa);
  Forecast forecast(text, context);
  const std::size_t alike = forecast.votes_.size() / rough.votes_.size();
  for (std::size_t half = 0; half < rough.votes_.size(); ++half) {
    std::fill_n(&forecast.votes_[half * alike], alike,
                (rough.votes_[half] & letter_mask) + one_vote);
  }

  // Most texts are soon seen to be hopeless.
  const std::uint64_t last_blocks = std::min<std::uint64_t>(text.size() / 64 / sample_block, 2048);
  const double bound = std::max(tuning.surprises_for_anchors, bound_for_short(text, tuning));
  forecast.surprising_ = forecast.study(first_blocks, isa);
  for (std::uint64_t blocks = first_blocks; blocks <= last_blocks; blocks *= 2) {
    forecast.surprising_ = forecast.study(blocks, isa);
    if (forecast.surprising_ > 1.75 * bound) break;
  }
  return forecast;
}

std::uint64_t Forecast::expected_surprises() const {
  return static_cast<std::uint64_t>(surprising_ * static_cast<double>(text_->size()));
}

bool Forecast::beats(std::uint64_t suffixes, const Tuning& tuning) const {
  return static_cast<double>(expected_surprises()) <
         bound_for_short(*text_, tuning) * static_cast<double>(suffixes);
}

bool Forecast::gives_anchors(const Tuning& tuning, Isa isa) const {
  if (surprising_ >= tuning.surprises_for_anchors) return false;
  // Hashed anchors are fewer, and need no sort of the short repeats within copies.
  constexpr double saved_on_copies = 0.45;
  const double margin = 1 - surprising_ / tuning.surprises_for_anchors;
  return margin >= saved_on_copies || margin >= saved_on_copies * copied_share(tuning, isa);
}

/// Votes with the letters of more blocks, and returns the share of them that were surprises.
double Forecast::study(std::uint64_t blocks, Isa isa) {
  const Text& text = *text_;
  const std::size_t size = std::min<std::uint64_t>(sample_block, text.size());
  const auto context_shift = static_cast<unsigned>(16 - text.to_bits(context_));
  const unsigned letter_shift = 16 - text.letter_bits();
  std::uint8_t* const votes = votes_.data();
  std::uint64_t surprises = 0;
  run_with(isa, [&]<class Cpu>(Cpu) BEARINGS_KERNEL {
    alignas(64) std::array<std::uint16_t, sample_block + 1 + Text::piece_slack> pieces;
    for (std::uint64_t block = 0; block < blocks; ++block) {
      const std::uint64_t scattered = ++blocks_studied_ * scatter >> 16;
      text.read_pieces<Cpu>(scattered % (text.size() - size + 1), size + 1, pieces.data());
      // Scored first, or else a local period would seem to be forecast.
      for (std::size_t i = 0; i < size; ++i) {
        const unsigned forecast = votes[pieces[i + 1] >> context_shift] & letter_mask;
        surprises += forecast != unsigned{pieces[i]} >> letter_shift ? 1 : 0;
      }
      for (std::size_t i = 0; i < size; ++i) {
        std::uint8_t& state = votes[pieces[i + 1] >> context_shift];
        state = after_vote[state][pieces[i] >> letter_shift];
      }
    }
  });
  return static_cast<double>(surprises) / static_cast<double>(blocks * size);
}

/// Of the surprises in one part of the text, the share that seem to start a long repeat within it.
double Forecast::copied_share(const Tuning& tuning, Isa isa) const {
  const Text& text = *text_;
  const std::uint64_t first = text.size() / 3;
  std::bitset<1 << 16> seen;
  unsigned surprises = 0;
  const std::uint64_t size = std::min<std::uint64_t>(text.size() / 16, 1 << 15);
  PositionSet part(size);
  mark({first, first + size}, isa, &part.own(0));
  part.for_each({0, size}, [&](std::uint64_t offset) {
    std::uint64_t hash = 0;
    for (std::uint64_t i = 0; i < tuning.long_repeat(); i += text.to_letters(64)) {
      hash = (hash ^ hash >> 32 ^ text.ahead(first + offset + i)) * scatter;
    }
    seen.set((hash ^ hash >> 32) * scatter >> 48);
    ++surprises;
  });
  return 1 - static_cast<double>(seen.count() + 1) / (surprises + 1);
}

Surprises Forecast::surprises(Team& team, double share) const {
  const Text& text = *text_;
  PositionSet found(text.size());
  std::atomic<std::uint64_t> count = 0;
  team.run_ranges((text.size() + 63) / 64, share, [&](Span words, unsigned) {
    const Span range{64 * words.begin, std::min(64 * words.end, text.size())};
    std::uint64_t* const marks = &found.own(range.begin);
    mark(range, team.isa(), marks);
    text.for_each_stretch(range, [&](Span part, Span stretch) {
      const std::uint64_t uncut = stretch.end - std::min<std::uint64_t>(stretch.size(), context_);
      for (std::uint64_t at = std::max(part.begin, uncut); at < part.end; ++at)
        found.own(at) &= ~(1ULL << at % 64);
    });
    count += run_with(team.isa(), [&] {
      return std::transform_reduce(marks, marks + words.size(), std::uint64_t{0}, std::plus(),
                                   [](std::uint64_t word) { return std::popcount(word); });
    });
  });
  return {context_, std::move(found), count};
}

}  // namespace bearings::repeats
