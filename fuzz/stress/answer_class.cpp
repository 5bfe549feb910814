#include "fuzz/stress/answer_class.hpp"

#include <sstream>

#include "base/hash.hpp"
#include "gen/format/reader.hpp"
#include "gen/mutate/halfway.hpp"

namespace lockstep {

std::string answer_class(std::string_view answer) {
  const auto for_each_token = [&](const auto& visit) {
    std::istringstream tokens{std::string(answer)};
    for (std::string token; tokens >> token;) visit(token);
  };
  // Boyer and Moore's vote finds the only token that can have a majority.
  std::string leader;
  std::int64_t lead = 0;
  for_each_token([&](const std::string& token) {
    if (lead == 0) leader = token;
    lead += token == leader ? 1 : -1;
  });
  std::int64_t surplus = 0;
  for_each_token([&](const std::string& token) { surplus += token == leader ? 1 : -9; });
  return surplus >= 0 ? leader : hex_digest(answer);
}

Step narrow_step(const Context& context, Step step, Random& random, Seconds patience,
                 const Deadline& deadline) {
  // Enough to go from a million cells to one, and on through a 64-bit value.
  constexpr int most_halvings = 84;
  const gen::Format& format = context.problem.format();
  const std::string wanted = answer_class(step.inside.answer->text);
  gen::Case inside = gen::read(format, step.inside.cells_text());
  gen::Case outside = gen::read(format, step.outside.cells_text());
  for (int halving = 0; halving < most_halvings; ++halving) {
    auto cells = gen::halfway(format, outside, inside, random);
    if (!cells) break;
    TestCase test = make_case(format, *cells);
    if (context.inputs().vet(test, deadline)) break;
    context.trial().answer(test, patience, deadline);
    if (!test.answer) break;
    test.origin = "bisecting between two answers";
    const bool is_inside = answer_class(test.answer->text) == wanted;
    (is_inside ? inside : outside) = std::move(*cells);
    (is_inside ? step.inside : step.outside) = std::move(test);
  }
  return step;
}

}  // namespace lockstep
