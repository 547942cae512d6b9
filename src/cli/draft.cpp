#include "cli/draft.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <set>
#include <system_error>
#include <thread>
#include <vector>

#include "cli/paths.hpp"

namespace bearings::cli {
namespace {

namespace fs = std::filesystem;

struct OpenDrafts {
  std::mutex mutex;
  std::set<std::string> paths;
};

// Never destroyed: a signal may come while the program exits.
OpenDrafts& open_drafts() {
  static auto* const drafts = new OpenDrafts;
  return *drafts;
}

void remove_draft(const std::string& path) {
  // Other threads may be adding files to a folder. Once it is renamed, each can add only one more.
  std::error_code error;
  fs::rename(path, path + "~", error);
  const std::string doomed = error ? path : path + "~";
  do {
    fs::remove_all(doomed, error);
  } while (error == std::errc::directory_not_empty);
}

/// From now on a thread takes the fatal signals, since a handler could not walk a folder. Threads
/// started later inherit the mask.
void watch_for_signals() {
  sigset_t fatal;
  sigemptyset(&fatal);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&fatal, signal);
  }
  pthread_sigmask(SIG_BLOCK, &fatal, nullptr);
  const auto watch = [fatal] {
    int signal = 0;
    sigwait(&fatal, &signal);
    const std::scoped_lock lock(open_drafts().mutex);
    for (const std::string& path : open_drafts().paths) remove_draft(path);
    pthread_sigmask(SIG_UNBLOCK, &fatal, nullptr);
    raise(signal);
  };
  try {
    std::thread(watch).detach();
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "out of memory or threads");
  }
}

/// A mount point cannot be replaced, nor a folder whose parent is read-only. Replacing the working
/// folder would strand the user's shell in the old one.
bool must_stay(const fs::path& folder, const struct stat& status) {
  struct stat other {};
  return (stat(".", &other) == 0 && same_file(status, other)) ||
         (stat(folder.parent_path().c_str(), &other) == 0 && other.st_dev != status.st_dev) ||
         access(folder.parent_path().c_str(), W_OK) != 0;
}

/// Moves every file, or none.
void move_files(const fs::path& from, const fs::path& to) {
  std::vector<fs::path> names;
  for (const fs::path& file : fs::directory_iterator(from)) names.push_back(file.filename());
  for (std::size_t moved = 0; moved < names.size(); ++moved) {
    const fs::path target = to / names[moved];
    if (rename((from / names[moved]).c_str(), target.c_str()) == 0) continue;
    const int cause = errno;
    for (std::size_t i = 0; i < moved; ++i) {
      rename((to / names[i]).c_str(), (from / names[i]).c_str());
    }
    errno = cause;
    cannot_write(target);
  }
}

}  // namespace

void handle_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

Draft::Draft(const fs::path& destination, Kind kind) : destination_(destination) {
  static std::once_flag watching;
  std::call_once(watching, watch_for_signals);
  const std::scoped_lock lock(open_drafts().mutex);
  struct stat old {};
  const bool replaces = stat(destination.c_str(), &old) == 0;
  if (replaces && access(destination.c_str(), W_OK) != 0) cannot_write(destination);
  const mode_t mode = replaces ? old.st_mode & 0777 : kind == Kind::file ? 0666 : 0777;
  inside_ = replaces && kind == Kind::folder && must_stay(destination, old);
  for (unsigned attempt = 0;; ++attempt) {
    path_ = (inside_ ? destination : destination.parent_path()) /
            (".bearings-" + std::to_string(getpid()) + "-" + std::to_string(attempt) + ".partial");
    const int result = kind == Kind::file ? open(path_.c_str(), O_CREAT | O_EXCL | O_RDONLY, mode)
                                          : mkdir(path_.c_str(), mode);
    if (result >= 0) {
      if (kind == Kind::file) close(result);
      break;
    }
    if (errno != EEXIST) cannot_write(destination);
  }
  if (replaces) chmod(path_.c_str(), mode);  // The umask applies only to new outputs.
  open_drafts().paths.insert(path_);
}

Draft::~Draft() {
  const std::scoped_lock lock(open_drafts().mutex);
  if (open_drafts().paths.erase(path_) > 0) remove_draft(path_);
}

void Draft::commit() {
  const std::scoped_lock lock(open_drafts().mutex);
  if (inside_) {  // The lock holds off a signal until every file has moved.
    move_files(path_, destination_);
    fs::remove(path_);
  } else if (rename(path_.c_str(), destination_.c_str()) != 0) {
    cannot_write(destination_);
  }
  open_drafts().paths.erase(path_);
}

}  // namespace bearings::cli
