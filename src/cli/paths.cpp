#include "cli/paths.hpp"

#include <bearings/error.hpp>
#include <cerrno>
#include <system_error>

namespace bearings::cli {

namespace fs = std::filesystem;

fs::path real_path(const std::string& path) {
  constexpr int most_links = 40;
  if (path.empty()) throw InputError("found an empty output path, expected a name");
  fs::path real = fs::absolute(path);
  for (int links = 0; links < most_links; ++links) {
    std::error_code error;
    real = fs::weakly_canonical(real, error);
    if (error) throw std::system_error(error, "cannot write " + path);
    if (!fs::is_symlink(real)) return real;
    real = real.parent_path() / fs::read_symlink(real);
  }
  errno = ELOOP;
  cannot_write(path);
}

void cannot_write(const std::string& name) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + name);
}

}  // namespace bearings::cli
