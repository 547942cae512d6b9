#include "cli/track_format.hpp"

#include <algorithm>
#include <array>
#include <bearings/error.hpp>
#include <cctype>
#include <string>

#include "formats/place.hpp"

namespace bearings::cli {
namespace {

struct Spelling {
  std::string_view name;
  std::array<std::string_view, 3> extensions;
};

// In the order of TrackFormat.
constexpr std::array<Spelling, 6> spellings{{{"tsv", {".tsv"}},
                                             {"wig", {".wig", ".wiggle"}},
                                             {"bedgraph", {".bedgraph", ".bg", ".bdg"}},
                                             {"bed", {".bed"}},
                                             {"bigwig", {".bw", ".bigwig"}},
                                             {"newmap", {".newmap"}}}};

const Spelling& spelling(TrackFormat format) { return spellings[static_cast<std::size_t>(format)]; }

std::string lower_case(std::string text) {
  for (char& byte : text) byte = static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
  return text;
}

TrackFormat by_name(const std::string& name, std::initializer_list<TrackFormat> allowed) {
  std::string names;
  for (const TrackFormat format : allowed) {
    if (spelling(format).name == lower_case(name)) return format;
    names.append(names.empty() ? "" : ", ").append(spelling(format).name);
  }
  throw InputError("--format: found " + formats::in_quotes(name) + ", expected one of " + names);
}

TrackFormat by_extension(const std::string& path, std::initializer_list<TrackFormat> allowed) {
  const std::string lower = lower_case(path);
  if (lower.ends_with(".gz")) {
    throw InputError("--output: found " + formats::in_quotes(path) +
                     ", expected a name without .gz: to compress the result, pipe it to gzip");
  }
  for (const TrackFormat format : allowed) {
    for (const std::string_view extension : spelling(format).extensions) {
      if (!extension.empty() && lower.ends_with(extension)) return format;
    }
  }
  return *allowed.begin();
}

}  // namespace

TrackFormat choose_format(const Arguments& arguments, std::initializer_list<TrackFormat> allowed) {
  const std::string path = arguments.text("--output").value_or("-");
  const auto name = arguments.text("--format");
  const TrackFormat format = name ? by_name(*name, allowed) : by_extension(path, allowed);
  if (path == "-" && (format == TrackFormat::bigwig || format == TrackFormat::newmap)) {
    throw InputError("--format " + std::string(spelling(format).name) + " needs -o PATH");
  }
  return format;
}

std::string_view usual_extension(TrackFormat format) { return spelling(format).extensions[0]; }

}  // namespace bearings::cli
