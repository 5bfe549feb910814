#include "suite/test_maker.hpp"

#include <unordered_set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "fuzz/stress/answer_class.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "gen/recipe/sizes.hpp"

namespace lockstep {
namespace {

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

TestCase Candidate::load() const {
  TestCase whole = test;
  whole.text = read_file(input);
  whole.answer->text = read_file(answer);
  return whole;
}

TestMaker::TestMaker(const Context& context, const fs::path& parent, Comparison::Mode comparison)
    : context_(context), comparison_(comparison), folder_(parent) {
  Random random(context.seed);
  bool is_vouched_for = false;
  bool has_answers = false;
  for (int i = 0; i < first_cross_checks; ++i) {
    const gen::Recipe recipe = gen::recipe_up_to(context.problem.format(), 3 + i / 4, random);
    auto test = context.inputs().draw(recipe, random.bits(), context.stop);
    if (test) context.trial().answer(*test, Budget::cross_check_patience, context.stop);
    if (!test || !test->answer) continue;
    if (test->answer->by == Answer::By::reference) return;
    has_answers = true;
    is_vouched_for |= test->answer->is_cross_checked;
  }
  if (has_answers && !is_vouched_for)
    fail("the trusted program could not be checked against the reference on any input");
}

std::optional<TestCase> TestMaker::draw(const InputSpace& inputs, const gen::Recipe& recipe,
                                        std::uint64_t seed) const {
  auto test = inputs.draw(recipe, seed, context_.stop);
  if (test) context_.trial().answer(*test, Budget::suite_patience, context_.stop);
  return test && test->answer ? test : std::nullopt;
}

std::optional<Candidate> TestMaker::make(const InputSpace& inputs, const TestPlan& plan) {
  if (!inputs.follows_recipes()) {
    auto test = draw(inputs, {}, plan.seed + 1);
    return test ? adopt("generated", std::move(*test)) : std::nullopt;
  }
  const gen::Format& format = *inputs.format();
  // A validator may let another seed through.
  const int seeds_for_each_size = context_.inputs().helpers().empty() ? 1 : 3;
  const gen::Value limit = gen::largest_size(format);
  for (gen::Value scale = limit, tries = 0; scale > 0;
       scale /= ++tries % seeds_for_each_size == 0 ? 4 : 1) {
    std::optional<TestCase> best;
    for (gen::Recipe recipe : plan.choices) {
      for (const gen::Symbol* size : scale < limit ? format.sizes() : decltype(format.sizes()){}) {
        recipe.sizes[size->full_name] = std::min(scale, recipe.size_of(*size));
      }
      auto test = draw(inputs, recipe, plan.seed + (seeds_for_each_size > 1 ? tries : 0));
      if (test && (!best || variety(test->answer->text) > variety(best->answer->text)))
        best = std::move(test);
    }
    if (!best) continue;
    shortfalls_ += scale < limit;
    return adopt(plan.kind, std::move(*best));
  }
  return std::nullopt;
}

std::optional<Candidate> TestMaker::adopt(std::string kind, TestCase test) {
  const gen::Format& format = context_.problem.format();
  std::vector<gen::Interval> reach(format.symbols.size(), nothing_reached);
  // An encoded sample has no cells.
  if (!test.extent.is_in_bytes) {
    const gen::Case cells =
        gen::read_strictly(format, test.cells_text(), fmt::format("a test ({})", kind));
    test.extent = make_case(format, cells).extent;
    for (const auto [symbol, value] : cells)
      reach[symbol] = reach[symbol] | gen::Interval{value, value};
  }
  context_.trial().answer(test, Budget::suite_patience, context_.stop);
  if (!test.answer) return std::nullopt;
  context_.trial().audit(test, nullptr, context_.stop);
  const fs::path stem = folder_.path() / std::to_string(files_++);
  const std::string answer = std::exchange(test.answer->text, {});
  Candidate candidate{.kind = std::move(kind),
                      .input = stem.string() + ".in",
                      .answer = stem.string() + ".ans",
                      .input_hash = hash_of(test.text),
                      .answer_class = answer_class(answer),
                      .reach = std::move(reach)};
  write_file(candidate.input, std::exchange(test.text, {}));
  write_file(candidate.answer, comparison_ == Comparison::Mode::exact ? answer : tidied(answer));
  candidate.test = std::move(test);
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
