#include <bearings/bearings.hpp>
#include <cstdio>

int main() {
  const auto print = [](const auto& answers) {
    for (const unsigned answer : answers) std::printf("%u ", answer);
  };
  print(bearings::turns("LLPPLPL"));
  print(bearings::ants("RLL"));
  const auto genome = bearings::Genome::from_sequences({{"name", "GAATTCAA"}});
  print(bearings::Uniqueness(genome).lengths()[0]);
}
