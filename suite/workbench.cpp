#include "suite/workbench.hpp"

#include <unordered_set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "gen/recipe/sizes.hpp"
#include "judge/helpers.hpp"
#include "run/process/interrupt.hpp"

namespace lockstep {
namespace {

constexpr Seconds suite_patience{3};
constexpr int first_cross_checks = 100;
constexpr gen::Interval nothing_reached{gen::Interval::infinity, -gen::Interval::infinity};

/// How many different runs of a few bytes it has. A test whose state soon stops changing has few.
std::size_t variety(std::string_view answer) {
  constexpr std::size_t window = 12;
  std::unordered_set<std::uint64_t> seen;
  for (std::size_t at = 0; at < answer.size();
       at = std::min(answer.find('\n', at), answer.size()) + 1) {
    seen.insert(hash_of(answer.substr(at, window)));
  }
  return seen.size();
}

/// Some judges compare bytes, so no line may end in white space.
std::string tidied(std::string_view answer) {
  std::string text;
  for (const std::string_view line : split_lines(answer))
    text.append(line.substr(0, line.find_last_not_of(" \t\r") + 1)) += '\n';
  return text;
}

}  // namespace

Test Candidate::load() const {
  Test whole = test;
  whole.text = read_file(input);
  whole.answer = read_file(answer);
  return whole;
}

Workbench::Workbench(Judge& judge, const fs::path& parent, std::uint64_t seed)
    : judge_(judge), folder_(parent) {
  const Problem& problem = judge.problem();
  if (!problem.reference)
    fail(
        "a suite's answers must come from a reference, or from a program checked against one; give "
        "--ref");
  Random random(seed);
  for (int i = 0; i < first_cross_checks && problem.trusted; ++i) {
    auto test = problem.generator ? run_generator(problem, i + 1)
                                  : make_test(*problem.format,
                                              gen::recipe_up_to(*problem.format, 3 + i / 4, random),
                                              random.bits());
    if (test && !validator_objection(problem, test->text))
      judge.oracle().answer(*test, Seconds(0.5));
  }
  if (problem.trusted && judge.oracle().cross_checks() == 0 && !interrupted()) {
    fail("the trusted program could not be checked against the reference on any input");
  }
}

bool Workbench::answer(Test& test) {
  const Problem& problem = judge_.problem();
  if (interrupted()) fail("interrupted; no suite was written");
  if (validator_objection(problem, test.text)) return false;
  judge_.oracle().answer(test, suite_patience);
  if (!test.answer) return false;
  if (problem.trusted && std::exchange(test.is_answered_by_reference, false)) {
    // Whether the reference finishes depends on the clock, and the suite's bytes must not.
    const Run run = problem.trusted->plain().run({.input = test.text});
    if (!run.succeeded()) fail_helper("trusted program", *problem.trusted, run, test.text);
    if (const auto objection = judge_.oracle().objection(test, run.output)) {
      throw BrokenHelper("the trusted program disagrees with the reference: " + *objection,
                         test.text);
    }
    test.answer = run.output;
  }
  return true;
}

std::optional<Candidate> Workbench::make(const gen::Format& format, const Blueprint& blueprint) {
  constexpr int seeds_for_each_size = 3;
  const gen::Value limit = gen::largest_size(format);
  int tries = 0;
  for (gen::Value scale = limit; scale > 0;
       scale = judge_.problem().validator && ++tries % seeds_for_each_size != 0 ? scale
                                                                                : scale / 4) {
    std::optional<Test> best;
    for (gen::Recipe recipe : blueprint.choices) {
      for (const gen::Symbol* size : scale < limit ? format.sizes() : decltype(format.sizes()){}) {
        recipe.sizes[size->full_name] = std::min(scale, recipe.size_of(*size));
      }
      Test test = make_test(format, recipe, blueprint.seed + tries);
      if (answer(test) && (!best || variety(*test.answer) > variety(*best->answer)))
        best = std::move(test);
    }
    if (!best) continue;
    shortfalls_ += scale < limit;
    return adopt(blueprint.kind, std::move(*best));
  }
  return std::nullopt;
}

std::optional<Candidate> Workbench::adopt(std::string kind, Test test) {
  const Problem& problem = judge_.problem();
  const gen::Case cells =
      gen::read_strictly(*problem.format, test.text, fmt::format("a test ({})", kind));
  if (!answer(test)) return std::nullopt;
  const fs::path stem = folder_.path() / std::to_string(files_++);
  Candidate candidate{std::move(kind), {}, stem.string() + ".in", stem.string() + ".ans"};
  write_file(candidate.input, std::exchange(test.text, {}));
  const std::string answer = *std::exchange(test.answer, {});
  write_file(candidate.answer,
             problem.comparison.mode == Comparison::Mode::exact ? answer : tidied(answer));
  candidate.test = std::move(test);
  candidate.reach.assign(problem.format->symbols.size(), nothing_reached);
  for (const auto [symbol, value] : cells)
    candidate.reach[symbol] = candidate.reach[symbol] | gen::Interval{value, value};
  return candidate;
}

std::vector<std::string> unreached_bounds(const gen::Format& format,
                                          const std::vector<const Candidate*>& candidates) {
  std::vector<std::string> warnings;
  for (const gen::Symbol& symbol : format.symbols) {
    gen::Interval reach = nothing_reached;
    for (const Candidate* candidate : candidates) reach = reach | candidate->reach[symbol.id];
    if (symbol.is_tag() && reach.empty())
      warnings.push_back(fmt::format("no test has operation {}", symbol.name));
    // A bound that depends on other fields has no one value to reach.
    if (!symbol.is_field() || symbol.holds_ranks() || reach.empty() || !symbol.bounded_by.empty())
      continue;
    for (const auto& [bound, nearest] :
         {std::pair{symbol.range.low, reach.low}, {symbol.range.high, reach.high}}) {
      if (bound == nearest || !gen::Interval::of_values().contains(bound)) continue;
      warnings.push_back(fmt::format("no test has {} = {}; the nearest is {}", symbol.full_name,
                                     gen::decimal(bound, symbol.digits),
                                     gen::decimal(nearest, symbol.digits)));
    }
  }
  return warnings;
}

}  // namespace lockstep
