#pragma once

#include <cstdint>

#include "repeats/text.hpp"
#include "repeats/tuning.hpp"
#include "support/letters.hpp"

namespace bearings::repeats {

/// The memory of one computation. The anchors are freed before the short repeats begin, so it needs
/// the larger of the two, and what stays throughout. Throws MemoryError when that is too much.
class Budget {
 public:
  /// Checks the need of a typical text of this size. `requested` is as in Resources.
  Budget(const Letters& letters, Strands strands, const Tuning& tuning, std::uint64_t requested,
         std::uint64_t held);

  /// The most threads whose own tables fit.
  unsigned most_threads() const { return most_threads_; }

  /// Checks the need of this very text.
  void admit(std::uint64_t anchors, std::uint64_t runs) const;

  /// What is left for the short repeats while `spans` Spans are kept.
  std::uint64_t for_short_repeats(std::uint64_t spans) const;

 private:
  void require(std::uint64_t bytes) const;

  std::uint64_t requested_;
  std::uint64_t limit_ = UINT64_MAX;
  std::uint64_t preferred_;
  std::uint64_t fixed_;
  std::uint64_t least_short_;
  unsigned most_threads_;
};

}  // namespace bearings::repeats
