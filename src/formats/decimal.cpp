#include "formats/decimal.hpp"

namespace bearings::formats {

constinit const std::array<std::uint32_t, 10'000> four_digits = [] {
  std::array<std::uint32_t, 10'000> table{};
  for (std::uint32_t n = 0; n < table.size(); ++n) {
    table[n] = 0x30303030 | n / 1000 | n / 100 % 10 << 8 | n / 10 % 10 << 16 | n % 10 << 24;
  }
  return table;
}();

char* write_decimals(char* out, std::span<const std::uint32_t> values, char separator) {
  for (const std::uint32_t value : values) {
    out = write_decimal(out, value);
    *out++ = separator;
  }
  return out;
}

}  // namespace bearings::formats
