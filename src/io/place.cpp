#include "io/place.hpp"

#include <format>

#include <bearings/error.hpp>

#include "io/characters.hpp"

namespace bearings::io {
namespace {

bool is_printable(char byte) { return byte >= ' ' && byte <= '~'; }

std::string hexadecimal(char byte) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  return {digits[byte >> 4 & 15], digits[byte & 15]};
}

}  // namespace

Place place_after(Place place, std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  char previous = 0;
  for (const char byte : text) {
    if (is_line_break(byte)) {
      if (byte == '\r' || previous != '\r') ++place.line;
      place.column = 1;
    } else if ((byte & 0xC0) != 0x80) {
      ++place.column;
    }
    previous = byte;
  }
  return place;
}

void reject(const Place& place, std::string_view found, std::string_view expected) {
  throw InputError(std::format("{}:{}:{}: found {}, expected {}", place.file, place.line,
                               place.column, found, expected));
}

void reject_byte(const Place& place, char found, std::string_view expected) {
  const bool starts_gzip = found == '\x1f' && place.line == 1 && place.column == 1;
  const char* const hint = starts_gzip ? " (this looks like gzip: pipe it through gzip -dc)"
                                       : " (input must be ASCII or UTF-8, not UTF-16)";
  reject(place, byte_name(found), std::string(expected) + (is_printable(found) ? "" : hint));
}

void reject_field(const Place& place, const char* row, std::string_view field,
                  std::string_view expected) {
  for (const char& byte : field) {
    if (is_printable(byte) || byte == '\t' || is_line_break(byte)) continue;
    reject_byte(place_after(place, {row, &byte}), byte, expected);
  }
  reject(place_after(place, {row, field.data()}), field.empty() ? "nothing" : in_quotes(field),
         expected);
}

std::string byte_name(char byte) {
  return is_printable(byte) ? in_quotes({&byte, 1}) : "byte 0x" + hexadecimal(byte);
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string shown = "'";
  for (const char byte : text.substr(0, longest)) {
    shown += is_printable(byte) ? std::string(1, byte) : "\\x" + hexadecimal(byte);
  }
  return shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace bearings::io
