#include "genome/names.hpp"

#include <algorithm>
#include <functional>

namespace bearings::genome {

std::uint32_t& Names::slot(std::string_view name) {
  for (std::size_t hash = std::hash<std::string_view>()(name);; ++hash) {
    std::uint32_t& entry = slots_[hash & (slots_.size() - 1)];
    if (entry == 0 || (*this)[entry - 1] == name) return entry;
  }
}

std::size_t Names::add(std::string_view name) {
  if (2 * size() == slots_.size()) {
    slots_.assign(std::max<std::size_t>(64, 2 * slots_.size()), 0);
    for (std::uint32_t index = 0; index < size(); ++index) slot((*this)[index]) = index + 1;
  }
  std::uint32_t& entry = slot(name);
  if (entry == 0) {
    text_ += name;
    starts_.push_back(text_.size());
    longest_ = std::max(longest_, name.size());
    entry = static_cast<std::uint32_t>(size());
  }
  return entry - 1;
}

}  // namespace bearings::genome
