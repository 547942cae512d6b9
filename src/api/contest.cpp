#include "io/read/contest.hpp"

#include <algorithm>
#include <array>
#include <bearings/ants.hpp>
#include <bearings/contest.hpp>
#include <bearings/turns.hpp>
#include <format>
#include <stdexcept>

#include "ants/ant_row.hpp"
#include "base/pages.hpp"
#include "io/write/decimal.hpp"
#include "io/write/sink.hpp"
#include "repeats/repeats.hpp"

namespace bearings {
namespace {

/// For a short last phase: it can be cancelled, and the progress stays at its end.
Resources for_last_phase(const Resources& resources) {
  Resources last = resources;
  if (resources.progress) last.progress = [&](double) { resources.progress(1); };
  return last;
}

}  // namespace

Directions::Directions(Letters letters) : letters_(std::make_shared<Letters>(std::move(letters))) {}

Directions Directions::from_text(std::string_view text, const Resources& resources) {
  io::TextSource source(text);
  return Directions(io::read_contest(source, resources));
}

Directions Directions::from_file(const std::string& path, const Resources& resources) {
  io::FileSource source(path);
  return Directions(io::read_contest(source, resources));
}

std::uint64_t Directions::size() const { return letters_->size(); }

Column<std::int8_t> Directions::signs() const {
  Column<std::int8_t> signs(size());
  for (std::size_t i = 0; i < signs.size(); ++i) signs[i] = (*letters_)[i] != 0 ? 1 : -1;
  return signs;
}

void Answers::read(std::uint64_t first, std::span<std::uint32_t> answers) const {
  if (first > size_ || answers.size() > size_ - first) {
    throw std::out_of_range(std::format("past the end of {} answers", size_));
  }
  if (!answers.empty()) reader_(first, answers);
}

std::vector<std::uint32_t> Answers::to_vector(const Resources& resources) const {
  constexpr std::uint64_t block_size = 1 << 17;
  const std::uint64_t blocks = (size_ + block_size - 1) / block_size;
  std::vector<std::uint32_t> answers;
  answers.reserve(size_);
  prefer_huge_pages(answers.data(), size_ * sizeof(std::uint32_t));
  answers.resize(size_);
  Team(resources, blocks).run(blocks, 1, [&](std::size_t block, unsigned) {
    const std::uint64_t first = block * block_size;
    reader_(first, {&answers[first], std::min(block_size, size_ - first)});
  });
  return answers;
}

void Answers::write(const std::function<void(std::string_view)>& sink,
                    const Resources& resources) const {
  constexpr std::uint64_t step = 8192;
  Team team(resources, (size_ + step - 1) / step);
  // Many threads would queue to hand in small blocks.
  const std::uint64_t block_size = team.threads() > 4 ? 4 * step : step;
  const std::uint64_t blocks = (size_ + block_size - 1) / block_size;
  const auto format = [&](std::size_t block, char* out) {
    std::array<std::uint32_t, step> room;
    const std::uint64_t end = std::min(size_, (block + 1) * block_size);
    for (std::uint64_t first = block * block_size; first < end; first += step) {
      const std::span answers(room.data(), std::min(step, end - first));
      reader_(first, answers);
      out = io::write_decimals(out, answers, separator_, team.isa());
    }
    if (end == size_) out[-1] = '\n';
    return out;
  };
  io::write_blocks(sink, blocks, block_size * 11 + io::decimal_slack, team, format);
}

Answers solve_turns(const Directions& road, const Resources& resources, std::uint64_t reserved) {
  Budget budget(resources.memory, road.letters().bytes() + reserved);
  const auto lengths = std::make_shared<repeats::RepeatLengths>(
      repeats::find_repeats(road.letters(), Strands::forward, resources, budget));
  return {road.size(), '\n', [lengths](std::uint64_t first, std::span<std::uint32_t> answers) {
            lengths->read(first, answers);
          }};
}

Answers solve_ants(const Directions& row) {
  return {
      row.size(), ' ',
      [row, counts = std::make_shared<AntRow>(row.letters())](
          std::uint64_t first, std::span<std::uint32_t> answers) { counts->read(first, answers); }};
}

std::vector<std::uint32_t> turns(std::string_view road, const Resources& resources) {
  return solve_turns(Directions::from_text(road, resources), resources)
      .to_vector(for_last_phase(resources));
}

std::vector<std::uint32_t> ants(std::string_view directions, const Resources& resources) {
  return solve_ants(Directions::from_text(directions, resources)).to_vector(resources);
}

}  // namespace bearings
