#include "repeats/budget.hpp"

#include <algorithm>
#include <bearings/error.hpp>
#include <string>

#include "repeats/short_repeats.hpp"
#include "support/machine.hpp"

namespace bearings::repeats {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
constexpr std::uint64_t process_bytes = 8 * mebibyte;  // With its first two threads.
constexpr std::uint64_t huge_page_rounding = 18 * mebibyte;
constexpr std::uint64_t bytes_per_thread = mebibyte;
constexpr std::uint64_t bytes_per_anchor_while_sorting = 56;
constexpr std::uint64_t bytes_per_sorted_anchor = 32;
constexpr std::uint64_t bytes_per_run = 128;
constexpr std::uint64_t default_bytes_per_letter = 7;

/// One part in this many of the limit is set aside for further threads and the allocator.
constexpr std::uint64_t reserve_parts = 32;

/// A job this small is not worth asking the system about, or squeezing.
constexpr std::uint64_t always_available = 64 * mebibyte;

}  // namespace

Budget::Budget(const Letters& letters, Strands strands, const Tuning& tuning,
               std::uint64_t requested, std::uint64_t held)
    : requested_(requested) {
  held += letters.words().size_bytes();
  const std::uint64_t text_size = letters.size() * strand_count(strands);
  fixed_ = held + process_bytes + std::min(huge_page_rounding, 32 * text_size) +
           Text::bytes_for(letters, strands);
  least_short_ = least_short_memory(letters.size(), text_size);
  preferred_ = std::max(always_available, default_bytes_per_letter * letters.size());
  if (fixed_ + 16 * text_size > always_available) limit_ = available_memory() + held;
  if (requested > 0) preferred_ = limit_ = std::min(limit_, requested);
  if (fixed_ + least_short_ <= usable()) return;
  // There is no room to count the anchors, so name what a fifth more than usual would take.
  const std::uint64_t anchors = text_size * 12 / (std::uint64_t{5} * tuning.spread);
  refuse(fixed_ + std::max(least_short_, anchors * bytes_per_anchor_while_sorting));
}

unsigned Budget::most_threads() const {
  return static_cast<unsigned>(std::min(mebibyte, 2 + limit_ / reserve_parts / bytes_per_thread));
}

void Budget::admit(std::uint64_t anchors, std::uint64_t runs) {
  const std::uint64_t for_runs = runs * bytes_per_run;
  require(fixed_ + std::max(least_short_, anchors * bytes_per_anchor_while_sorting + for_runs));
  taken_ = fixed_ + anchors * bytes_per_sorted_anchor + for_runs;
}

void Budget::take(std::uint64_t bytes) { require(taken_ += bytes); }

std::uint64_t Budget::for_short_repeats(std::uint64_t spans) const {
  const std::uint64_t kept = fixed_ + spans * sizeof(Span);
  require(kept + least_short_);
  return std::min(usable(), std::max(preferred_, kept + 2 * least_short_)) - kept;
}

std::uint64_t Budget::usable() const { return limit_ - limit_ / reserve_parts; }

void Budget::require(std::uint64_t bytes) const {
  if (bytes > usable()) refuse(bytes);
}

void Budget::refuse(std::uint64_t bytes) const {
  const std::uint64_t with_reserve = bytes + bytes / (reserve_parts - 1) + 1;
  throw MemoryError("this input needs " + memory_text(with_reserve) + " of memory, but " +
                    (limit_ == requested_ ? "the limit given is " + memory_text(limit_)
                                          : "only " + memory_text(limit_) + " is available"));
}

}  // namespace bearings::repeats
