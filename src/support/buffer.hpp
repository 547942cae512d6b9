#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace bearings {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// The bytes from `memory` to the start of a huge page.
inline std::size_t to_huge_page(const void* memory) {
  return -reinterpret_cast<std::uintptr_t>(memory) % huge_page;
}

struct ReleasePages {
  std::size_t bytes = 0;
  void operator()(void* memory) const noexcept;
};

/// Asks for huge pages where they fit within memory that is not yet touched.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Zeroed memory, in huge pages when it is large. Throws std::bad_alloc.
std::unique_ptr<void, ReleasePages> allocate_pages(std::size_t bytes);

/// A fixed-size array of zeros. Unlike a vector, it is not touched until it is used, takes few page
/// faults and TLB entries, and goes straight back to the system.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  explicit Buffer(std::size_t size) : memory_(allocate_pages(size * sizeof(T))), size_(size) {}

  std::size_t size() const { return size_; }
  T* data() { return static_cast<T*>(memory_.get()); }
  const T* data() const { return static_cast<const T*>(memory_.get()); }
  T* begin() { return data(); }
  const T* begin() const { return data(); }
  T* end() { return data() + size_; }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  std::unique_ptr<void, ReleasePages> memory_;
  std::size_t size_ = 0;
};

}  // namespace bearings
