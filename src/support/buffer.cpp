#include "support/buffer.hpp"

#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>
#include <new>

namespace bearings {
namespace {

// Smaller buffers come from the heap, where they can share pages and reuse them.
constexpr std::size_t worth_a_huge_page = huge_page / 2;

}  // namespace

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  const std::size_t lead = to_huge_page(memory);
  if (bytes < lead + huge_page) return;
  madvise(static_cast<char*>(memory) + lead, (bytes - lead) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

void ReleasePages::operator()(void* memory) const noexcept {
  if (bytes == 0) {
    std::free(memory);
  } else {
    munmap(memory, bytes);
  }
}

std::unique_ptr<void, ReleasePages> allocate_pages(std::size_t bytes) {
  if (bytes < worth_a_huge_page) {
    void* memory = std::calloc(bytes == 0 ? 1 : bytes, 1);
    if (memory == nullptr) throw std::bad_alloc();
    return {memory, ReleasePages{}};
  }
  // Map one huge page too many, then trim both ends to get an aligned block.
  bytes = (bytes + huge_page - 1) / huge_page * huge_page;
  void* mapped =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw std::bad_alloc();
  const std::size_t lead = to_huge_page(mapped);
  char* memory = static_cast<char*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(memory + bytes, huge_page - lead);
  prefer_huge_pages(memory, bytes);
  return {memory, ReleasePages{bytes}};
}

}  // namespace bearings
