#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>

#include "bigwig/protocol.hpp"

namespace bearings::bigwig {

/// libBigWig's codes tell only that a call failed. The cause is in `errno`. The program ends at
/// once: libBigWig cannot free a half-built index, and the command removes the file.
inline void require(bool succeeded) {
  if (!succeeded) std::_Exit(errno_base + (errno == 0 ? EIO : errno));
}

template <class T>
void get(std::FILE* file, T* items, std::size_t count = 1) {
  require(std::fread(items, sizeof(T), count, file) == count);
}

template <class... Fields>
void put(std::FILE* file, const Fields&... fields) {
  (require(std::fwrite(&fields, sizeof fields, 1, file) == 1), ...);
}

}  // namespace bearings::bigwig
