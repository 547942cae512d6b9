#pragma once

#include <bearings/bounce.hpp>

#include "formats/sink.hpp"

namespace bearings::formats {

/// Writes a header and a tab-separated row for each ant, with the columns that `outcome` has.
void write_outcome(const Sink& sink, const Outcome& outcome, unsigned threads);

}  // namespace bearings::formats
