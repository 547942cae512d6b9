#pragma once

#include <filesystem>
#include <string>

namespace bearings::cli {

/// Makes a closed pipe or a file size limit fail the write, rather than end the program.
void handle_signals();

/// A hidden file or flat folder beside its destination, which it replaces in one step on `commit`.
/// Otherwise it is removed, after a signal too.
class Draft {
 public:
  enum class Kind { file, folder };

  Draft(const std::filesystem::path& destination, Kind kind);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  const std::string& path() const { return path_; }
  void commit();

 private:
  std::filesystem::path destination_;
  std::string path_;
  bool inside_ = false;  // The destination is a folder that must stay, so the files move into it.
};

}  // namespace bearings::cli
