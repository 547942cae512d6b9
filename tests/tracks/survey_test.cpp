#include <gmock/gmock.h>
#include <zlib.h>

#include <algorithm>
#include <bearings/bearings.hpp>
#include <cmath>
#include <numeric>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "io/write/short_deflate.hpp"
#include "tracks/profile.hpp"
#include "tracks/tangles.hpp"

namespace bearings {
namespace {

using testing::ElementsAre;
using Values = std::vector<double>;

/// Every track by its definition, comparing each read with each.
class Literal {
 public:
  Literal(const Records& records, const Records& against, bool both, std::uint32_t k,
          unsigned mismatches)
      : k_(k) {
    Records reads;
    const auto read_at = [&](const std::string& text, std::size_t start) {
      const std::string read = text.substr(start, k);
      return read.size() == k && !read.contains('N') ? read : "";
    };
    for (const Records& texts : {records, against}) {
      for (const std::string& text : texts) {
        for (std::size_t start = 0; start < text.size(); ++start) {
          const std::string read = read_at(text, start);
          if (!read.empty()) reads.push_back(read);
          if (!read.empty() && both) reads.push_back(oracles::reverse_complement(read));
        }
      }
    }
    for (const std::string& text : records) {
      Values& counts = counts_.emplace_back(text.size());
      for (std::size_t start = 0; start < text.size(); ++start) {
        const std::string read = read_at(text, start);
        for (const std::string& other : read.empty() ? Records() : reads) {
          counts[start] += std::inner_product(read.begin(), read.end(), other.begin(), 0U,
                                              std::plus(), std::not_equal_to()) <= mismatches;
        }
      }
    }
  }

  double value(TrackKind track, std::size_t record, std::size_t base) const {
    const double* const here = &counts_[record][base];
    const auto cover = std::count(here - std::min<std::size_t>(base, k_ - 1), here + 1, 1);
    switch (track) {
      case TrackKind::single:
        return cover > 0;
      case TrackKind::multi:
        return static_cast<double>(cover) / k_;
      case TrackKind::start:
        return *here == 1;
      case TrackKind::count:
        return *here;
      default:
        return *here == 0 ? 0 : 1 / *here;
    }
  }

  double mean(TrackKind track, Region region) const {
    double sum = 0;
    for (auto base = region.begin; base < region.end; ++base)
      sum += value(track, region.record, base);
    return region.begin == region.end ? NAN : sum / (region.end - region.begin);
  }

 private:
  std::uint32_t k_;
  std::vector<Values> counts_;
};

auto near(const Values& expected) {
  return testing::Pointwise(testing::NanSensitiveDoubleNear(0.51e-8), expected);
}

Genome genome_against(const Records& records, const Records& against) {
  Records names;
  GenomeInput input;
  GenomeInput others;
  for (std::size_t i = 0; i < records.size(); ++i) names.push_back(std::to_string(i));
  for (std::size_t i = 0; i < records.size(); ++i)
    input.sequences.push_back({names[i], records[i]});
  for (const std::string& bases : against) others.sequences.push_back({"0", bases});
  return Genome::read(input, others);
}

std::vector<Region> some_regions(Random& random, const Records& records) {
  std::vector<Region> regions(random.below(7));
  for (Region& region : regions) {
    region.record = static_cast<std::uint32_t>(random.below(records.size()));
    const std::size_t size = records[region.record].size();
    region.begin = static_cast<std::uint32_t>(random.below(size + 1));
    region.end = region.begin + static_cast<std::uint32_t>(random.below(size - region.begin + 1));
  }
  return regions;
}

using Places = std::set<std::pair<std::uint32_t, std::uint32_t>>;

/// The record and the first base of each bin that a region touches.
Places bins_touched(const std::vector<Region>& regions, std::uint32_t bin) {
  Places bins;
  for (const auto& [record, begin, end] : regions) {
    for (std::uint32_t base = begin; base < end; ++base) bins.emplace(record, base - base % bin);
  }
  return bins;
}

void expect_values(const TrackStream& track, const Literal& literal, const Records& records,
                   const std::vector<Region>& regions, const MappabilityOptions& options) {
  Values expected;
  for (const auto& [record, begin] : bins_touched(regions, options.bin)) {
    const auto size = static_cast<std::uint32_t>(records[record].size());
    expected.push_back(
        literal.mean(options.track, {record, begin, std::min(begin + options.bin, size)}));
  }
  const Track<double> all = track.collect<double>();
  ASSERT_THAT(Values(all.values.get(), all.values.get() + all.starts.back()), near(expected));
  const auto parts = track.parts();
  ASSERT_EQ(bins_touched({parts.begin(), parts.end()}, options.bin),
            bins_touched(regions, options.bin));
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (part > 0 && parts[part - 1].record == parts[part].record) {
      ASSERT_LT(parts[part - 1].end, parts[part].begin);
    }
    const std::uint32_t first = track.size(part) / 2;
    Values rest(track.size(part) - first);
    track.read<double>(part, first, rest);
    ASSERT_TRUE(std::ranges::equal(rest, all[part].subspan(first)));
  }
  Values means;
  for (const Region& region : regions) means.push_back(literal.mean(options.track, region));
  ASSERT_THAT(track.means(), near(means));
}

void expect_summary(const Summary& summary, const Literal& literal, const Records& records,
                    const std::vector<Region>& regions) {
  const Places bases = bins_touched(regions, 1);
  double barriers = 0;
  double starts = 0;
  double covered = 0;
  for (const auto& [record, base] : bases) {
    barriers += records[record][base] == 'N';
    starts += literal.value(TrackKind::start, record, base);
    covered += literal.value(TrackKind::single, record, base);
  }
  ASSERT_EQ(summary.bases, bases.size());
  ASSERT_EQ(summary.barriers, barriers);
  ASSERT_EQ(summary.reads.at(0).unique_starts, starts);
  ASSERT_EQ(summary.reads.at(0).covered_bases, covered);
}

TEST(Survey, EveryTrackEqualsItsDefinition) {
  for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const auto below = [&](unsigned end) { return static_cast<unsigned>(random.below(end)); };
    const Records records = small_records(random);
    Records against;
    if (seed % 3 == 0) against = {tangle(random, 40, 9), records.back().substr(0, 30)};
    const bool both = seed % 2 == 0;
    const std::uint32_t k = 1 + below(seed % 5 == 0 ? 70 : 12);
    const unsigned mismatches = random.one_in(3) ? 0 : below(std::min(k / 3, most_mismatches) + 1);
    const Literal literal(records, against, both, k, mismatches);

    Survey survey(genome_against(records, against), search_of(both),
                  {.threads = 1 + seed % 4, .isa = static_cast<Isa>(below(3))});
    std::vector<Region> regions = some_regions(random, records);
    if (random.one_in(2)) {
      survey = survey.within({regions});
    } else {
      regions.clear();
      for (std::uint32_t i = 0; i < records.size(); ++i) {
        regions.push_back({i, 0, static_cast<std::uint32_t>(records[i].size())});
      }
    }
    for (unsigned kind = 0; kind < track_names.size(); ++kind) {
      const MappabilityOptions options{
          .k = k,
          .bin = random.one_in(2) ? 1 : 1 + below(random.one_in(4) ? 400 : 9),
          .track = static_cast<TrackKind>(kind),
          .mismatches = mismatches};
      const TrackStream track = survey.mappability(options);
      expect_values(track, literal, records, regions, options);
      expect_summary(track.summary(), literal, records, regions);
    }
    expect_summary(survey.lengths().summary(), Literal(records, against, both, 24, 0), records,
                   regions);
  }
}

TEST(Survey, CountsAreWholeNumbers) {
  const Survey survey(genome_of({"GATTACAGGTTACC"}), Search::forward_only);
  const TrackStream track =
      survey.mappability({.k = 4, .track = TrackKind::count, .mismatches = 1});
  EXPECT_EQ(track.value_type(), ValueType::uint64);
  EXPECT_THAT(values_of(track.collect<std::uint64_t>(), 0),
              ElementsAre(2, 2, 2, 2, 1, 1, 1, 2, 2, 2, 2, 0, 0, 0));
}

TEST(Survey, TheMeanOfTheLargestCountsIsExact) {
  constexpr std::uint64_t count = 32'000'000'000;
  const tracks::WeightSum sum = tracks::WeightSum{count} * (1ULL << 31) - (1 << 29);
  EXPECT_EQ(tracks::mean_in_parts({}, sum, 1ULL << 31), count * 100'000'000 - 25'000'000);
}

TEST(Survey, RefusesBadQuestions) {
  const Survey survey(genome_of({"ACCG"}));
  EXPECT_THROW(survey.mappability({.k = 3, .mismatches = 3}), InputError);
  EXPECT_THROW(survey.mappability({.k = 30, .mismatches = 11}), InputError);
  EXPECT_THROW(survey.mappability({.k = 3, .multi = true, .track = TrackKind::count}), InputError);
  for (const Region region : {Region{1, 0, 0}, Region{0, 0, 5}, Region{0, 3, 2}}) {
    EXPECT_THROW(survey.within({{region}}), InputError);
  }
  std::vector<float> values(2);
  EXPECT_THROW(survey.lengths().read<float>(0, 3, values), std::out_of_range);
  EXPECT_THROW(survey.lengths().read<float>(1, 0, {}), std::out_of_range);
}

std::string written(const Survey& survey, const Questions& questions,
                    const OutputOptions& options) {
  std::string bytes;
  TrackOutput output([&](std::string_view piece) { bytes += piece; }, questions, options);
  output.write(survey);
  output.commit();
  return bytes;
}

TEST(TrackOutput, WritesToASink) {
  const Survey survey(genome_of({"GAATTCAA"}));
  const std::vector<MappabilityOptions> tracks{{.k = 5}, {.k = 7}};
  EXPECT_EQ(written(survey, std::vector{tracks[0]}, {}), "0\t0\t2\t0\n0\t2\t8\t1\n");
  EXPECT_EQ(written(survey.within({{{0, 1, 5}, {0, 3, 3}}}), tracks, {.per_region = true}),
            "0\t1\t5\t0.75\t1\n0\t3\t3\tNA\tNA\n");
  const std::string bigwig = written(survey, LengthRange(), {.format = "bigwig"});
  EXPECT_THAT(bigwig, testing::StartsWith("\x26\xFC\x8F\x88"));
  EXPECT_THAT(bigwig, testing::EndsWith("\x26\xFC\x8F\x88"));
  EXPECT_THROW(written(survey, tracks, {}), InputError);
}

TEST(TrackOutput, WritingCanBeCancelled) {
  struct Cancelled {};
  Random random(1);
  bool writing = false;
  const Survey survey(genome_of({tangle(random, 100'000, 50)}), Search::both_strands,
                      {.progress = [&](double) {
                        if (writing) throw Cancelled();
                      }});
  for (const std::string format : {"wig", "bigwig"}) {
    TrackOutput output([](std::string_view) {}, LengthRange(), {.format = format});
    const auto phase = [&](const std::string& name) { writing = name.starts_with("writing"); };
    EXPECT_THROW(output.write(survey, {phase}), Cancelled);
  }
}

TEST(ShortDeflate, ZlibReadsItBack) {
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Random random(seed);
    std::vector<std::uint32_t> words(1 + seed % (io::most_short_bytes / 4));
    const std::uint64_t copies = 1 + random.below(200);
    const std::size_t distance = 1 + random.below(words.size());
    for (std::size_t i = 0; i < words.size(); ++i) {
      const bool fresh = i < distance || random.one_in(copies);
      words[i] = fresh ? static_cast<std::uint32_t>(random.below(1ULL << 32)) : words[i - distance];
    }
    std::vector<char> packed(2 * io::most_short_bytes);
    const char* const end = io::write_short_zlib(
        packed.data(), {reinterpret_cast<const char*>(words.data()), 4 * words.size()});
    std::vector<std::uint32_t> unpacked(words.size());
    uLongf size = 4 * words.size();
    ASSERT_EQ(uncompress(reinterpret_cast<Bytef*>(unpacked.data()), &size,
                         reinterpret_cast<const Bytef*>(packed.data()), end - packed.data()),
              Z_OK);
    ASSERT_EQ(unpacked, words);
  }
}

TEST(Survey, OneExactQuestionGivesWhatTheLengthsGive) {
  std::mt19937 random(9);
  std::string bases(40'000, 'A');
  for (char& base : bases) base = "ACGT"[random() % 4];
  bases += 'N' + bases.substr(500, 3000) + oracles::reverse_complement(bases.substr(9000, 150));
  for (const bool is_repetitive : {false, true}) {
    const std::string text = bases + std::string(is_repetitive ? 30'000 : 300, 'T');
    const Genome genome = Genome::from_sequences({{"a", text}});
    for (const std::uint32_t k : {20, 36, 100, 1000}) {
      const MappabilityOptions options{.k = k, .track = TrackKind::multi};
      const Survey survey(genome);
      const auto first = survey.mappability(options).collect<float>();
      EXPECT_EQ(survey.is_matched(), is_repetitive) << k;
      const auto second = survey.mappability(options).collect<float>();
      EXPECT_TRUE(survey.is_matched());
      EXPECT_TRUE(std::ranges::equal(first[0], second[0])) << k;

      const Survey forewarned(genome);
      forewarned.expect({options, {.k = k + 1}});
      forewarned.mappability(options);
      EXPECT_TRUE(forewarned.is_matched());
    }
  }
}

TEST(Survey, AQuestionThatFitsOnceFitsAgain) {
  std::mt19937 random(10);
  std::string bases(8'000'000, 'A');
  for (char& base : bases) base = "ACGT"[random() % 4];
  const Genome genome = Genome::from_sequences({{"a", bases}});
  const Survey survey(genome, Search::both_strands, {.threads = 2, .memory = 44 << 20});
  for (int round = 0; round < 2; ++round)
    EXPECT_EQ(survey.mappability({.k = 100}).means(), Values{1});
  EXPECT_THROW(survey.lengths(), MemoryError);
}

}  // namespace
}  // namespace bearings
