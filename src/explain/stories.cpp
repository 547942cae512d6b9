#include "explain/stories.hpp"

#include <sstream>

#include "explain/abridged.hpp"
#include "explain/drive.hpp"
#include "explain/wording.hpp"

namespace bearings::explain {
namespace {

std::string_view side(bool right) { return right ? "right" : "left"; }

/// "1, 2, 5 or 7": where the suspects are after `driven` turns.
std::string places(const Suspects& suspects, std::uint64_t driven) {
  const bool whole = suspects.count == suspects.first.size();
  const std::size_t listed = whole ? suspects.count - 1 : 3;
  std::string list;
  for (std::size_t i = 0; i < listed; ++i) {
    list.append(i == 0 ? "" : ", ").append(std::to_string(suspects.first[i] + driven + 1));
  }
  if (!whole) list += ", ...";
  return list.append(list.empty() ? "" : " or ").append(std::to_string(suspects.last + driven + 1));
}

}  // namespace

std::string turns_story(const Letters& road, std::uint64_t start, std::uint32_t answer) {
  std::ostringstream story;
  story << "The driver stands before turn " << start + 1 << " of " << road.size() << ".\n";
  std::uint64_t told = 0;
  for (const Suspects& step : follow_drive(road, start, answer)) {
    if (step.driven > told) story << "... " << step.driven - told << " turns are left out ...\n";
    told = step.driven + 1;
    const bool at_end = start + step.driven == road.size();
    story << (step.driven == 0 ? "At first" : "After " + counted(step.driven, "turn"))
          << " he sees ";
    if (at_end) {
      story << "the end of the road";
    } else {
      story << "a " << side(road[start + step.driven] != 0) << " turn";
    }
    story << (step.count == 1 ? ".\n  He can only" : ".\n  He may") << " have started at "
          << places(step, 0);
    if (step.count > step.first.size()) story << " (" << step.count << " places)";
    if (at_end) {
      story << ", and is now at the end";
    } else if (step.driven > 0) {
      story << (step.count == 1 ? ", and is now at " : ", and may now be at ")
            << places(step, step.driven);
    }
    story << ".\n";
  }
  story << "He is sure after " << counted(answer, "turn") << ", so the answer is " << answer
        << ".\n";
  return story.str();
}

std::string ants_story(const Letters& directions, std::uint64_t ant, std::uint32_t answer) {
  bool faces_right = directions[ant] != 0;
  std::ostringstream story;
  story << "Ant " << ant + 1 << " of " << directions.size() << " starts at x = " << ant + 1
        << ", facing " << side(faces_right) << ".\n";

  // If ants passed through each other, each would walk one straight line. At a collision the real
  // ant changes to the next line that comes from ahead. `left` and `right` are where the last lines
  // from each side began, and they cross halfway.
  std::uint64_t left = ant;
  std::uint64_t right = ant;
  const Abridged told(answer);
  std::uint64_t next_told = 0;
  for (std::uint64_t collision = 0; collision < answer; ++collision) {
    if (faces_right) {
      do ++right;
      while (directions[right] != 0);
    } else {
      do --left;
      while (directions[left] == 0);
    }
    faces_right = !faces_right;
    if (collision != next_told) continue;
    story << "At time " << halved(right - left) << " it meets ant " << (faces_right ? ant : ant + 2)
          << " at x = " << halved(left + right + 2) << " and turns " << side(faces_right) << ".\n";
    next_told = told.next(collision);
    if (next_told > collision + 1) {
      story << "... " << told.left_out() << " collisions are left out ...\n";
    }
  }
  story << "It walks " << side(faces_right) << " for ever after " << counted(answer, "collision")
        << ", so the answer is " << answer << ".\n";
  return story.str();
}

}  // namespace bearings::explain
