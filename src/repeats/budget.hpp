#pragma once

#include <atomic>
#include <cstdint>

#include "repeats/text.hpp"
#include "repeats/tuning.hpp"
#include "support/letters.hpp"

namespace bearings::repeats {

/// The memory of one computation. The anchors are freed before the short repeats begin, so it needs
/// the larger of the two, and what stays throughout. Each phase is checked before it allocates, and
/// one that cannot fit throws MemoryError.
class Budget {
 public:
  /// Checks what any text of this size needs. `requested` is as in Resources.
  Budget(const Letters& letters, Strands strands, const Tuning& tuning, std::uint64_t requested,
         std::uint64_t held);

  /// The most threads whose own tables fit.
  unsigned most_threads() const;

  /// Checks what it takes to sort this text's anchors.
  void admit(std::uint64_t anchors, std::uint64_t runs);

  /// Accounts for memory taken while the sorted anchors are kept. Threads may call it at once.
  void take(std::uint64_t bytes);

  /// What is left for the short repeats while `spans` Spans are kept.
  std::uint64_t for_short_repeats(std::uint64_t spans) const;

 private:
  std::uint64_t usable() const;
  void require(std::uint64_t bytes) const;
  [[noreturn]] void refuse(std::uint64_t bytes) const;

  std::uint64_t requested_;
  std::uint64_t limit_ = UINT64_MAX;
  std::uint64_t preferred_;
  std::uint64_t fixed_;
  std::uint64_t least_short_;
  std::atomic<std::uint64_t> taken_ = 0;
};

}  // namespace bearings::repeats
