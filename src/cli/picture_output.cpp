#include "cli/picture_output.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <bearings/error.hpp>

#include "cli/paths.hpp"

namespace bearings::cli {
namespace {

/// Whether the picture would land on the result, or inside its folder.
bool collide(const std::string& picture, const std::string& result) {
  if (picture == "/dev/null") return false;
  const auto identify = [](const std::string& path, struct stat& file) {
    return (path == "-" ? fstat(STDOUT_FILENO, &file) : stat(path.c_str(), &file)) == 0;
  };
  struct stat a {};
  struct stat b {};
  if (identify(picture, a) && identify(result, b)) {
    if (same_file(a, b)) return true;
    if (!S_ISDIR(b.st_mode)) return false;
  }
  if (picture == "-" || result == "-") return false;
  return *real_path(picture).lexically_relative(real_path(result)).begin() != "..";
}

}  // namespace

Option svg_option() { return {"--svg", "PATH", "Also draw a picture, all or nothing, here"}; }

PictureOutput::PictureOutput(const Arguments& arguments) {
  const auto path = arguments.text("--svg");
  if (!path) return;
  if (collide(*path, arguments.output())) {
    throw InputError("--svg " + *path +
                     " is where the result goes, expected another name for the picture");
  }
  output_.emplace(*path, arguments.inputs());
}

void PictureOutput::write_beside(const std::function<std::string()>& draw,
                                 const std::function<void()>& write_result) {
  // A pipe that closes on one of the two must not cost the other.
  const auto unless_closed = [](const auto& write) {
    try {
      write();
    } catch (const ClosedPipe&) {
      return;
    }
  };
  if (output_) unless_closed([&] { output_->write(draw()); });
  unless_closed(write_result);
  if (output_) output_->commit();
}

}  // namespace bearings::cli
