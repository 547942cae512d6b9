#include "cli/contest_run.hpp"

namespace bearings::cli {

Option explain_option() {
  return {"--explain", "I", "Tell the story behind answer I (from 1) instead of the answers"};
}

ContestRun::ContestRun(const Arguments& arguments)
    : resources_(arguments.resources()),
      output_(arguments.text("--output").value_or("-"), arguments.inputs()),
      picture_(arguments) {
  // Checked twice, so that a file name taken for I fails without waiting for standard input.
  arguments.number("--explain", 1, formats::most_contest_letters);
  formats::FileSource source(arguments.inputs().front());
  letters_ = formats::read_contest(source);
  if (const auto number =
          arguments.number("--explain", 1, static_cast<std::int64_t>(letters_.size()))) {
    explained_ = *number - 1;
  }
}

void ContestRun::finish(const formats::AnswerReader& read, const Presentation& presentation) {
  const auto write_result = [&] {
    if (explained_) {
      std::uint32_t answer = 0;
      read(*explained_, {&answer, 1});
      output_.write(presentation.story(letters_, *explained_, answer));
    } else {
      formats::write_answers(output_.sink(), letters_.size(), read, presentation.separator,
                             resources_.threads);
    }
    output_.commit();
  };
  picture_.write_beside([&] { return presentation.picture(letters_, read, explained_); },
                        write_result);
}

}  // namespace bearings::cli
