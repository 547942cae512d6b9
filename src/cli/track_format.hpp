#pragma once

#include <initializer_list>
#include <string_view>

#include "cli/arguments.hpp"

namespace bearings::cli {

enum class TrackFormat { tsv, wig, bedgraph, bed, bigwig, newmap };

/// The format that --format names, else the one that the extension of -o tells, else the first of
/// `allowed`. Throws InputError, also if the extension tells a format that is not allowed, or if
/// the format needs -o and there is none.
TrackFormat choose_format(const Arguments& arguments, std::initializer_list<TrackFormat> allowed);

/// With the dot.
std::string_view usual_extension(TrackFormat format);

}  // namespace bearings::cli
