#pragma once

#include <array>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <vector>

namespace bearings::submission {

/// The letters on standard input: 0 for L, and 1 for P or R. The count before them is not needed.
inline std::vector<std::uint32_t> read_letters() {
  std::vector<std::uint32_t> letters;
  std::array<char, 1 << 16> block;
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) {
    for (std::size_t i = 0; i < size; ++i) {
      const int lower_case = block[i] | 0x20;
      const bool right = (lower_case | 2) == 'r';  // p and r differ in one bit.
      if (right != (lower_case == 'l')) letters.push_back(right ? 1 : 0);
    }
  }
  return letters;
}

/// Prints `answers` with `separator` between them and a newline after the last.
inline void print_answers(const std::vector<std::uint32_t>& answers, char separator) {
  constexpr std::size_t most_digits = 10;
  std::array<char, 1 << 16> block;
  std::size_t used = 0;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    used = std::to_chars(&block[used], &block[used + most_digits], answers[i]).ptr - block.data();
    const bool last = i + 1 == answers.size();
    block[used++] = last ? '\n' : separator;
    if (last || used + most_digits >= block.size()) {
      std::fwrite(block.data(), 1, used, stdout);
      used = 0;
    }
  }
}

}  // namespace bearings::submission
