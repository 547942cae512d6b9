#include "formats/contest.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#include "formats/decimal.hpp"
#include "formats/scanner.hpp"
#include "support/parallel.hpp"

namespace bearings::formats {
namespace {

constexpr std::string_view a_letter = "a letter L, P or R";

/// Packs the eight letters at `text` into the low byte of `packed`. False if any is no letter.
bool pack_eight(const char* text, std::uint64_t& packed) {
  constexpr std::uint64_t each_byte = 0x0101010101010101;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, text, 8);
  bytes |= 0x20 * each_byte;
  // l is 0x6C, p is 0x70 and r is 0x72: bit 4 tells right from left, and bit 1 r from p.
  const std::uint64_t right = bytes >> 4 & each_byte;
  packed = packed << 8 | right * 0x8040201008040201 >> 56;
  return (bytes & ~(right << 1)) == 'l' * each_byte + 4 * right;
}

class ContestReader {
 public:
  explicit ContestReader(Source& source) : text_(source) {}

  Letters read() {
    text_.skip_blanks(a_letter);
    const bool counted = at_digit();
    const std::uint64_t most = counted ? read_count() : most_contest_letters;
    Letters letters(1);
    for (text_.skip_blanks(a_letter); text_.more(); text_.skip_blanks(a_letter)) {
      if (letters.size() == most) {
        reject_byte(text_.place(), text_.block()[0],
                    "the end of the input after " + std::to_string(most) + " letters, " +
                        (counted ? "as the count says" : "which is the limit"));
      }
      read_letters(letters, most);
    }
    if (counted && letters.size() < most) {
      reject(text_.place(),
             "the end of the input after " + std::to_string(letters.size()) + " letters",
             std::to_string(most) + ", as the count says");
    }
    if (letters.size() == 0)
      reject(text_.place(), "no letters", "a count or " + std::string(a_letter));
    return letters;
  }

 private:
  bool at_digit() { return text_.more() && text_.block()[0] >= '0' && text_.block()[0] <= '9'; }

  std::uint64_t read_count() {
    constexpr std::size_t longest_count = 64;
    const Place start = text_.place();
    std::string digits;
    std::uint64_t count = 0;
    for (; at_digit() && digits.size() < longest_count; text_.advance(1)) {
      digits += text_.block()[0];
      count = std::min(count * 10 + (text_.block()[0] - '0'), most_contest_letters + 1);
    }
    if (count == 0 || count > most_contest_letters) {
      reject(start, "the count " + in_quotes(digits),
             "1 to " + std::to_string(most_contest_letters));
    }
    return count;
  }

  /// Reads at least one letter, and stops before the next blank or at `most` letters.
  void read_letters(Letters& letters, std::uint64_t most) {
    const std::string_view block = text_.block();
    const std::size_t room = std::min<std::uint64_t>(block.size(), most - letters.size());
    std::size_t done = 0;
    for (unsigned count = 64; count == 64; done += count) {
      std::uint64_t packed = 0;
      count = 0;
      for (std::uint64_t longer = 0;
           count < 64 && done + count + 8 <= room && pack_eight(&block[done + count], longer);) {
        packed = longer;
        count += 8;
      }
      for (; count < 64 && done + count < room; ++count) {
        const int letter = block[done + count] | 0x20;
        const bool right = (letter & ~2) == 'p';
        if (right == (letter == 'l')) break;
        packed = packed << 1 | static_cast<std::uint64_t>(right);
      }
      if (count > 0) letters.append(packed << (64 - count), count);
    }
    if (done == 0) reject_byte(text_.place(), block[0], a_letter);
    text_.advance(done);
  }

  Scanner text_;
};

}  // namespace

Letters read_contest(Source& source) { return ContestReader(source).read(); }

void write_answers(const Sink& sink, std::uint64_t count, const AnswerReader& read, char separator,
                   unsigned threads) {
  constexpr std::size_t block_size = 8192;
  write_blocks(sink, (count + block_size - 1) / block_size, block_size * 11 + decimal_slack,
               threads, [&](std::size_t block, char* out) {
                 std::array<std::uint32_t, block_size> room;
                 const std::uint64_t first = block * block_size;
                 const std::span answers(room.data(),
                                         std::min<std::uint64_t>(block_size, count - first));
                 read(first, answers);
                 out = write_decimals(out, answers, separator);
                 if (first + answers.size() == count) out[-1] = '\n';
                 return out;
               });
}

std::vector<std::uint32_t> collect_answers(std::uint64_t count, const AnswerReader& read,
                                           unsigned threads) {
  constexpr std::uint64_t block_size = 1 << 17;
  std::vector<std::uint32_t> answers;
  answers.reserve(count);
  prefer_huge_pages(answers.data(), count * sizeof(std::uint32_t));
  answers.resize(count);
  parallel_for((count + block_size - 1) / block_size, threads, [&](std::size_t block, unsigned) {
    const std::uint64_t first = block * block_size;
    read(first, {&answers[first], std::min(block_size, count - first)});
  });
  return answers;
}

}  // namespace bearings::formats
