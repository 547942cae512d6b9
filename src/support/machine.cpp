#include "support/machine.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

namespace bearings {

unsigned thread_count(unsigned requested) {
  if (requested > 0) return requested;
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

std::uint64_t available_memory() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::string memory_text(std::uint64_t bytes) {
  const std::uint64_t mebibytes = (bytes + (1 << 20) - 1) >> 20;
  if (mebibytes < 2048) return std::to_string(mebibytes) + "M";
  const std::uint64_t tenths = (mebibytes * 10 + 1023) / 1024;
  return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + "G";
}

}  // namespace bearings
