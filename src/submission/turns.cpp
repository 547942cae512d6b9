// Turns (Potyczki Algorytmiczne 2008), in O(n) time. Compile as C++20.
//
// The driver is unsure for as long as the turns that he has seen also occur somewhere else. So the
// answer for a turn is the length of the longest run of letters that starts there and also
// somewhere else.

#include "repeats/by_suffix_array.hpp"
#include "submission/judge_io.hpp"

int main() {
  using namespace bearings;
  submission::print_answers(repeats::repeats_by_suffix_array(submission::read_letters(), 2), '\n');
}
