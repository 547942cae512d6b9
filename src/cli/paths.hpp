#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <string>

namespace bearings::cli {

inline bool same_file(const struct stat& a, const struct stat& b) {
  return a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/// Follows links, dangling ones too, so that replacing the result leaves a link a link.
std::filesystem::path real_path(const std::string& path);

/// Throws std::system_error for `errno`.
[[noreturn]] void cannot_write(const std::string& name);

}  // namespace bearings::cli
