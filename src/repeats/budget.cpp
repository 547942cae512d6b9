#include "repeats/budget.hpp"

#include <algorithm>
#include <bearings/error.hpp>
#include <string>

#include "repeats/short_repeats.hpp"
#include "support/machine.hpp"

namespace bearings::repeats {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
constexpr std::uint64_t process_bytes = 6 * mebibyte;
constexpr std::uint64_t huge_page_rounding = 16 * mebibyte;
constexpr std::uint64_t bytes_per_anchor = 56;
constexpr std::uint64_t bytes_per_run = 128;
constexpr std::uint64_t default_bytes_per_letter = 7;

/// A thread's stack and bucket counts take about this much for each letter of text, up to a limit.
constexpr std::uint64_t letters_per_thread_byte = 128;
constexpr std::uint64_t least_thread_bytes = mebibyte / 8;
constexpr std::uint64_t most_thread_bytes = mebibyte;

/// A job this small is not worth asking the system about, or squeezing.
constexpr std::uint64_t always_available = 64 * mebibyte;

}  // namespace

Budget::Budget(const Letters& letters, Strands strands, const Tuning& tuning,
               std::uint64_t requested, std::uint64_t held)
    : requested_(requested) {
  const std::uint64_t text_size = letters.size() * strand_count(strands);
  const std::uint64_t for_threads = std::min(4 * mebibyte, 16 * text_size) + text_size / 32;
  most_threads_ =
      static_cast<unsigned>(1 + for_threads / std::clamp(text_size / letters_per_thread_byte,
                                                         least_thread_bytes, most_thread_bytes));
  fixed_ = held + process_bytes + std::min(huge_page_rounding, 32 * text_size) + for_threads +
           Text::bytes_for(letters, strands);
  least_short_ = least_short_memory(letters.size(), text_size);
  preferred_ = std::max(always_available, default_bytes_per_letter * letters.size());
  if (fixed_ + 16 * text_size > always_available) limit_ = available_memory() + held;
  if (requested > 0) preferred_ = limit_ = std::min(limit_, requested);
  // A fifth more anchors than random letters have.
  admit(text_size * 12 / (5 * tuning.spread), 0);
}

void Budget::admit(std::uint64_t anchors, std::uint64_t runs) const {
  require(fixed_ + std::max(least_short_, anchors * bytes_per_anchor + runs * bytes_per_run));
}

std::uint64_t Budget::for_short_repeats(std::uint64_t spans) const {
  const std::uint64_t taken = fixed_ + spans * sizeof(Span);
  require(taken + least_short_);
  return std::min(limit_, std::max(preferred_, taken + 2 * least_short_)) - taken;
}

void Budget::require(std::uint64_t bytes) const {
  if (bytes <= limit_) return;
  throw MemoryError("this input needs " + memory_text(bytes) + " of memory, but " +
                    (limit_ == requested_ ? "the limit given is " + memory_text(limit_)
                                          : "only " + memory_text(limit_) + " is available"));
}

}  // namespace bearings::repeats
