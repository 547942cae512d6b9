#include <functional>

#include "ants/ant_row.hpp"
#include "cli/command.hpp"
#include "cli/output.hpp"
#include "formats/contest.hpp"

namespace bearings::cli {
namespace {

void run_ants(const Arguments& arguments) {
  const Resources resources = arguments.resources();
  Output output(arguments.text("--output").value_or("-"), arguments.inputs());
  formats::FileSource source(arguments.inputs().front());
  const Letters directions = formats::read_contest(source);
  const AntRow row(directions);
  formats::write_answers(output.sink(), directions.size(), std::bind_front(&AntRow::read, &row),
                         ' ', resources.threads);
  output.commit();
}

}  // namespace

Command ants_command() {
  return {"ants",
          "How often each ant in a row collides",
          "Input: an optional count, then letters: L is left, P and R are right.\n"
          "Output: each ant's collisions, on one line.\n\n"
          "Example:\n  echo RLL | bearings ants",
          {input_option(), output_option(), threads_option()},
          run_ants};
}

}  // namespace bearings::cli
