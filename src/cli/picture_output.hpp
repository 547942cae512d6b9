#pragma once

#include <functional>
#include <optional>
#include <string>

#include "cli/command.hpp"
#include "cli/output.hpp"

namespace bearings::cli {

Option svg_option();

/// Where --svg goes, if it was given. Make it before the work, so a bad path fails at once.
class PictureOutput {
 public:
  /// Throws InputError if --svg names an input or the place where the result goes.
  explicit PictureOutput(const Arguments& arguments);

  /// Calls `draw` if a picture is wanted, then `write_result`, which also commits the result. If
  /// either fails, no picture appears. A reader that stops reading the result is no failure.
  void write_beside(const std::function<std::string()>& draw,
                    const std::function<void()>& write_result);

 private:
  std::optional<Output> output_;
};

}  // namespace bearings::cli
