#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace bearings {

/// A contiguous array of results that owns its memory. Moving it leaves the values where they are.
template <class T>
class Column {
 public:
  using value_type = T;
  using iterator = T*;
  using const_iterator = const T*;

  Column() = default;

  /// Takes over `storage`, a container whose first `size` values stay in place when it is moved.
  template <class Storage>
  Column(Storage storage, std::size_t size) : size_(size) {
    const auto owner = std::make_shared<Storage>(std::move(storage));
    values_ = std::shared_ptr<T>(owner, owner->data());
  }

  Column(Column&& other) noexcept { *this = std::move(other); }
  Column& operator=(Column&& other) noexcept {
    values_ = std::move(other.values_);
    size_ = std::exchange(other.size_, 0);
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() { return values_.get(); }
  const T* data() const { return values_.get(); }
  T* begin() { return data(); }
  const T* begin() const { return data(); }
  T* end() { return data() + size_; }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  std::shared_ptr<T> values_;
  std::size_t size_ = 0;
};

}  // namespace bearings
