#pragma once

#include <cstdint>
#include <string>

namespace bearings {

/// The most threads that a user may ask for.
inline constexpr unsigned most_threads = 1024;

// `root` is where /proc and /sys are looked for.

/// `requested`, or for 0 the number of cores that this process may use, given its affinity and its
/// container's quota.
unsigned thread_count(unsigned requested, const std::string& root = "");

/// Bytes that this process can still take, given the machine, its container and its own limits.
std::uint64_t available_memory(const std::string& root = "");

/// A size as `--memory` takes it, rounded up: "640M", "12.5G".
std::string memory_text(std::uint64_t bytes);

}  // namespace bearings
