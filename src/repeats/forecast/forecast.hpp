#pragma once

#include <bearings/column.hpp>
#include <cstdint>

#include "base/team.hpp"
#include "repeats/forecast/surprises.hpp"
#include "repeats/tuning.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// For each *context* of a few letters, the letter that usually comes before it. A *surprise* is a
/// letter that is not the one forecast from the context after it. A poor forecast makes more of
/// them, and never a wrong answer.
class Forecast {
 public:
  /// Learns from a sample of the text.
  static Forecast learn(const Text& text, const Tuning& tuning, Isa isa);

  /// As the sample suggests.
  std::uint64_t expected_surprises() const;

  /// Whether the surprises are likely to be faster anchors than hashed ones.
  bool gives_anchors(const Tuning& tuning, Isa isa) const;

  /// Whether sorting them is likely to find the short repeats sooner than sorting `suffixes` would.
  bool beats(std::uint64_t suffixes, const Tuning& tuning) const;

  Surprises surprises(Team& team, double share) const;

 private:
  Forecast(const Text& text, unsigned context);

  double study(std::uint64_t blocks, Isa isa);
  double copied_share(const Tuning& tuning, Isa isa) const;
  void mark(Span range, Isa isa, std::uint64_t* marks) const;

  const Text* text_;
  unsigned context_;
  Column<std::uint8_t> votes_;  // By context: the letter in the low two bits, and its margin above.
  std::uint64_t blocks_studied_ = 0;
  double surprising_ = 1;  // The share of the last sample.
};

}  // namespace bearings::repeats
