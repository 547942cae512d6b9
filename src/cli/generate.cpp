#include <bearings/error.hpp>
#include <limits>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "formats/contest.hpp"
#include "generate/families.hpp"

namespace bearings::cli {
namespace {

void run_generate(const Arguments& arguments) {
  Output output(arguments.text("--output").value_or("-"), {});
  if (arguments.has("--list")) {
    for (const generate::Family& family : generate::families()) {
      output.write(std::string(family.name) + '\t' + std::string(group_name(family.group)) + '\t' +
                   std::string(family.description) + '\n');
    }
  } else {
    const std::string problem = arguments.text("PROBLEM").value_or("");
    if (problem != "turns" && problem != "ants") throw InputError("expected turns or ants");
    const auto size = arguments.number("--size", 1, formats::most_contest_letters)
                          .value_or(problem == "turns" ? 500'000 : 300'000);
    const auto seed = arguments.number("--seed", 0, 1'000'000'000'000'000'000).value_or(1);
    const std::string name = arguments.text("--family").value_or("random");
    const std::string letters = generate::letters(generate::family_named(name), size, seed);
    output.write(std::to_string(size) + '\n');
    output.write(letters);
    output.write("\n");
  }
  output.commit();
}

}  // namespace

Command generate_command() {
  return {"generate",
          "Make test inputs for turns or ants",
          "Example:\n  bearings generate turns --family fibonacci --size 1000",
          {{"PROBLEM", "turns|ants", "The problem"},
           {"--family", "NAME", "The kind of input (default: random)"},
           {"--size", "N", "Letters (default: the contest's limit)"},
           {"--seed", "S", "Seed of the random families (default: 1)"},
           {"--list", "", "Print each family's name, group and description"},
           output_option()},
          run_generate};
}

}  // namespace bearings::cli
