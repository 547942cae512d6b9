#include <algorithm>
#include <array>
#include <cstdio>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "bigwig/file.hpp"
#include "bigwig/protocol.hpp"
#include "bigwig/writer.hpp"

namespace bearings::bigwig {
namespace {

void convert(std::FILE* input) {
  TrackHeader track{};
  get(input, &track);
  std::vector<std::uint32_t> lengths(track.records);
  std::string text;  // The names, each ended by a zero.
  for (std::uint32_t& length : lengths) {
    RecordHeader record{};
    get(input, &record);
    length = record.length;
    const std::size_t start = text.size();
    text.resize(start + record.name_bytes + 1);
    get(input, &text[start], record.name_bytes);
  }
  std::vector<const char*> names;
  names.reserve(track.records);
  for (std::size_t start = 0; start < text.size(); start = text.find('\0', start) + 1) {
    names.push_back(&text[start]);
  }

  Writer writer(names, lengths, track.bin);
  std::array<float, Writer::most_values> values;
  for (std::uint32_t record = 0; record < track.records; ++record) {
    const std::uint64_t bins = (std::uint64_t{lengths[record]} + track.bin - 1) / track.bin;
    for (std::uint64_t first = 0; first < bins; first += values.size()) {
      const std::size_t count = std::min<std::uint64_t>(values.size(), bins - first);
      get(input, values.data(), count);
      writer.add(record, first, {values.data(), count});
    }
  }
  writer.finish();
}

}  // namespace
}  // namespace bearings::bigwig

int main(int argc, char** argv) {
  namespace bigwig = bearings::bigwig;
  if (argc != 2 || std::string_view(argv[1]) != bigwig::handshake) {
    std::fputs("bearings-bigwig: only the bearings of the same version runs this program\n",
               stderr);
    return 2;
  }
  try {
    bigwig::convert(stdin);
    return 0;
  } catch (const std::bad_alloc&) {
    return bigwig::errno_base + ENOMEM;
  }
}
