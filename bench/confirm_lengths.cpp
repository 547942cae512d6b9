// Confirms sampled unique lengths by direct search, for genomes too large for a suffix array.
//
// A length is right if the substring of that length occurs once and the one a base shorter occurs
// again. A 0 is right if all the bases up to the next barrier occur again.

#include <fstream>
#include <random>
#include <stdexcept>

#include "pipeline.hpp"
#include "plain_files.hpp"

namespace bearings::bench {
namespace {

struct Claim {
  std::string place;
  std::string_view substring;
  bool unique = false;
  std::size_t found = 0;
};

struct Pattern {
  std::string letters;
  Claim* claim;
};

std::vector<Claim> sample_claims(const PlainGenome& genome, const std::string& folder,
                                 int samples) {
  std::mt19937_64 random(1);
  std::vector<Claim> claims;
  for (int sample = 0; sample < samples; ++sample) {
    const PlainGenome::Record& record = genome.records[sample % genome.records.size()];
    const std::size_t position = random() % record.size;
    std::ifstream file(newmap_path(folder, record), std::ios::binary);
    file.exceptions(std::ios::failbit);
    std::uint32_t length = 0;
    file.seekg(static_cast<std::streamoff>(4 * position)).read(reinterpret_cast<char*>(&length), 4);

    const std::string place = record.name + ":" + std::to_string(position);
    std::string_view rest = genome.bases().substr(record.start + position);
    if (length > 0) rest = rest.substr(0, length);
    rest = rest.substr(0, rest.find(barrier));
    if (rest.size() < length) throw std::runtime_error(place + " crosses a barrier");
    if (length > 0) claims.push_back({place, rest, true});
    if (length > 0) rest.remove_suffix(1);
    if (!rest.empty()) claims.push_back({place, rest, false});
  }
  return claims;
}

/// Counts each claim's occurrences on both strands, up to 2, in one pass.
void search(std::string_view bases, std::vector<Claim>& claims) {
  constexpr unsigned key_letters = 9;
  const auto extend = [](std::size_t key, char base) { return key << 2 | (base >> 1 & 3); };
  std::vector<std::vector<Pattern>> by_ending(1 << 2 * key_letters);
  for (Claim& claim : claims) {
    std::string reversed(claim.substring);
    write_reverse_complement(claim.substring, reversed.data());
    for (const std::string& letters : {std::string(claim.substring), reversed}) {
      // A pattern shorter than a key is filed under every key that ends with it.
      const std::size_t known = std::min<std::size_t>(letters.size(), key_letters);
      std::size_t key = 0;
      for (const char base : letters.substr(letters.size() - known)) key = extend(key, base);
      for (; key < by_ending.size(); key += 1 << 2 * known) {
        by_ending[key].push_back({letters, &claim});
      }
    }
  }
  std::size_t key = 0;
  for (std::size_t end = 1; end <= bases.size(); ++end) {
    key = extend(key, bases[end - 1]) & (by_ending.size() - 1);
    for (const auto& [letters, claim] : by_ending[key]) {
      if (claim->found < 2 && bases.substr(0, end).ends_with(letters)) ++claim->found;
    }
  }
}

void confirm(const std::vector<std::string>& arguments) {
  const PlainGenome genome(arguments[0]);
  std::vector<Claim> claims = sample_claims(genome, arguments[1], std::stoi(arguments[2]));
  search(genome.bases(), claims);
  for (const Claim& claim : claims) {
    if (claim.found != (claim.unique ? 1 : 2)) throw std::runtime_error(claim.place + " is wrong");
  }
}

}  // namespace
}  // namespace bearings::bench

int main(int argc, char** argv) {
  using namespace bearings::bench;
  return run_tool(argc, argv, 3, 3, "FASTA NEWMAP_FOLDER SAMPLES", confirm);
}
