// Runs one program and prints its seconds and its peak memory in bytes.
//
// Linux starts a child's peak at the size of the process that launched it, so the launcher has to
// be this small.

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <cstring>

int main(int argc, char** argv) {
  if (argc < 4) {
    std::fputs("usage: measure INPUT OUTPUT|pipe PROGRAM [ARGUMENT...]\n", stderr);
    return 2;
  }
  const bool piped = std::strcmp(argv[2], "pipe") == 0;
  std::array<int, 2> ends{};
  if (piped && pipe2(ends.data(), O_CLOEXEC) != 0) return 1;
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, argv[1], O_RDONLY, 0);
  if (piped) {
    posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
  } else {
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, argv[2], O_WRONLY | O_CREAT, 0666);
  }
  std::array<char, 64 << 10> drained{};

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, argv[3], &files, nullptr, argv + 3, environ)) {
    std::fprintf(stderr, "cannot run %s: %s\n", argv[3], std::strerror(error));
    return 1;
  }
  if (piped) {
    close(ends[1]);
    while (read(ends[0], drained.data(), drained.size()) > 0) {
    }
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  std::printf("%.9f %ld\n", elapsed.count(), usage.ru_maxrss * 1024);
  return status == 0 ? 0 : 1;
}
