#pragma once

#include <algorithm>
#include <cstdint>

#include "repeats/forecast/surprises.hpp"
#include "repeats/short/suffix_tags.hpp"
#include "repeats/suffix_keys.hpp"
#include "sort/dealer.hpp"
#include "text/text.hpp"

namespace bearings::repeats {

/// Turns the suffixes that start with a surprise into words for the sort. The first `depth`
/// letters, at most a window, name the bucket, and a plain key holds those that follow.
class SurpriseWords {
 public:
  SurpriseWords(const Text& text, const Surprises& surprises, const SuffixTags& tags,
                unsigned depth)
      : text_(text), surprises_(surprises.positions), tags_(tags), depth_(depth) {}

  template <class Cpu>
  BEARINGS_KERNEL void offer(Span positions, sort::Dealer& dealer) const {
    const SuffixTags tags = tags_;
    const SuffixKeys keys = SuffixKeys::plain(text_, tags.bits);
    const std::uint64_t skipped_bits = text_.to_bits(depth_);
    alignas(64) sort::Dealer::Labels offsets;
    alignas(64) sort::Dealer::Labels labels;
    alignas(64) sort::Dealer::Words words;
    text_.for_each_stretch(positions, [&](Span rest, Span stretch) BEARINGS_KERNEL {
      while (rest.size() > 0) {
        const std::uint64_t first = rest.begin;
        const auto listed = surprises_.list<Cpu>(rest, {offsets.data(), sort::Dealer::block_size});
        text_.read_ahead<Cpu>(first, listed, words.data());
        for (std::size_t i = 0; i < listed.size(); ++i)
          labels[i] = static_cast<std::uint16_t>(words[i] >> 48);
        const auto chosen = dealer.choose<Cpu>(labels, listed.size());
        if (chosen.empty()) continue;
        const std::uint64_t first_lead = lead_of(first + listed[0], stretch);
        const std::uint64_t room = stretch.end - first - depth_;
        std::uint64_t* word = words.data();
        for (const std::size_t i : chosen) {
          const std::uint64_t lead = i > 0 ? listed[i] - listed[i - 1] : first_lead;
          *word++ = keys.make(words[i] << skipped_bits, room - listed[i]) |
                    tags.make(first + listed[i], std::min(lead, SuffixTags::longest_lead));
        }
        dealer.deal(labels, words);
      }
    });
  }

 private:
  std::uint64_t lead_of(std::uint64_t position, Span stretch) const {
    const std::uint64_t most = std::min(position - stretch.begin, SuffixTags::longest_lead);
    return position + 1 - surprises_.past_last({position - most, position});
  }

  const Text& text_;
  const PositionSet& surprises_;
  SuffixTags tags_;
  unsigned depth_;
};

}  // namespace bearings::repeats
