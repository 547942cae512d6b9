#include <functional>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "formats/contest.hpp"
#include "repeats/repeats.hpp"

namespace bearings::cli {
namespace {

void run_turns(const Arguments& arguments) {
  const Resources resources = arguments.resources();
  Output output(arguments.text("--output").value_or("-"), arguments.inputs());
  formats::FileSource source(arguments.inputs().front());
  const Letters road = formats::read_contest(source);
  const auto lengths = repeats::find_repeats(road, repeats::Strands::forward, resources);
  formats::write_answers(output.sink(), road.size(),
                         std::bind_front(&repeats::RepeatLengths::read, &lengths), '\n',
                         resources.threads);
  output.commit();
}

}  // namespace

Command turns_command() {
  return {"turns",
          "How far a driver must go from each turn before he knows where he is",
          "Input: an optional count, then letters: L is left, P and R are right.\n"
          "Output: one answer a line.\n\n"
          "Example:\n  echo LLPPLPL | bearings turns",
          {input_option(), output_option(), threads_option(), memory_option()},
          run_turns};
}

}  // namespace bearings::cli
