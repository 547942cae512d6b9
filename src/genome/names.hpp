#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bearings::genome {

/// Distinct names in order of arrival, at about 20 bytes each beyond their text.
class Names {
 public:
  /// Returns the index of `name`, which is added unless it is already there.
  std::size_t add(std::string_view name);

  std::string_view operator[](std::size_t index) const {
    return {text_.data() + starts_[index], starts_[index + 1] - starts_[index]};
  }

  std::size_t size() const { return starts_.size() - 1; }
  std::size_t longest() const { return longest_; }
  std::uint64_t bytes() const { return text_.size() + 8 * starts_.size() + 4 * slots_.size(); }

 private:
  std::uint32_t& slot(std::string_view name);

  std::string text_;
  std::vector<std::uint64_t> starts_{0};
  std::vector<std::uint32_t> slots_;  // Open addressing: an index plus 1, or 0. Half or more free.
  std::size_t longest_ = 0;
};

}  // namespace bearings::genome
