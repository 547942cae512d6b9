#pragma once

#include <cstdint>

// What the command sends to the helper's standard input: a TrackHeader; each record's RecordHeader
// and name, in the order of names; then, record by record, a float for each bin. The helper's
// standard output is the file.

namespace bearings::bigwig {

/// The helper's one argument. It keeps a stray run, or another version, from writing anything.
inline constexpr const char* handshake = "--protocol=1";

/// The helper exits with 0, or with this plus the `errno` of its failure.
inline constexpr int errno_base = 128;

struct TrackHeader {
  std::uint32_t bin;
  std::uint32_t records;
};

struct RecordHeader {
  std::uint32_t length;
  std::uint32_t name_bytes;
};

}  // namespace bearings::bigwig
