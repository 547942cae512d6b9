#pragma once

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <system_error>

namespace bearings::bigwig {

/// libBigWig's codes tell only that a call failed. The cause is in `errno`.
inline void require(bool succeeded) {
  if (!succeeded) throw std::system_error(errno == 0 ? EIO : errno, std::generic_category());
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
