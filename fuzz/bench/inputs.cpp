#include "fuzz/bench/inputs.hpp"

#include "base/hash.hpp"
#include "fuzz/worst/probe.hpp"
#include "fuzz/worst/worst.hpp"
#include "gen/recipe/sizes.hpp"

namespace lockstep {
namespace {

/// How many of the best that were bred are counted at full size.
constexpr std::size_t counted_finalists = 3;

BenchInput& add_input(std::string name, const TestCase& test, Benchmark& benchmark) {
  std::string digest = hex_digest(test.text);
  if (const auto known = benchmark.find(digest)) {
    BenchInput& input = benchmark.inputs[*known];
    if (std::exchange(input.is_inherited, false)) input.name = std::move(name);
    return input;
  }
  return benchmark.inputs.emplace_back(BenchInput{.name = std::move(name),
                                                  .recipe = test.recipe,
                                                  .seed = test.seed,
                                                  .digest = std::move(digest)});
}

struct Searched {
  std::optional<TestCase> worst;
  std::optional<TestCase> failed;
};

Searched search_by_count(const Context& context, const Program& program,
                         const EvolveOptions& options, Tally& tally) {
  Shortlist shortlist = evolve(context, program, options);
  std::vector<gen::Recipe>& recipes = shortlist.recipes;
  recipes.resize(std::min(recipes.size(), counted_finalists));
  Probe probe(context, program);
  while (!probe.is_done()) std::ranges::move(probe.look(context.stop), std::back_inserter(recipes));

  Meter& meter = probe.meter();
  const gen::Value limit = gen::largest_size(context.problem.format());
  const Seconds room = Budget::instrumented_slowdown * context.trial().time_limit().least();
  const gen::Recipe* worst = nullptr;
  double most = 0;
  for (const gen::Recipe& recipe : recipes) {
    const auto cost = meter.measure(recipe, limit, context.seed, room);
    if (!cost || (cost->work <= most && !cost->was_cut_short)) continue;
    worst = &recipe;
    most = cost->work;
    // How far a stopped run got depends on the clock, so the first of them wins.
    if (cost->was_cut_short) break;
  }
  tally.count("search", shortlist.cases + meter.runs());
  return {
      worst != nullptr ? context.inputs().draw(*worst, context.seed, context.stop) : std::nullopt,
      shortlist.crash ? std::move(shortlist.crash) : meter.take_crash()};
}

Searched search_by_clock(const Context& context, const Program& program, EvolveOptions options,
                         Tally& tally) {
  if (options.time == forever) options.time = Budget::search_time;
  WorstCase found = find_worst(context, program, options, tally);
  return {std::move(found.test),
          found.suspect ? std::optional(std::move(found.suspect->test)) : std::nullopt};
}

}  // namespace

void add_usual_inputs(const Context& context, Benchmark& benchmark) {
  const auto add = [&](const std::string& name, const gen::Recipe& recipe) {
    if (const auto test = context.inputs().draw(recipe, context.seed, context.stop)) {
      add_input(name, *test, benchmark);
    } else {
      context.progress.warn(fmt::format("the validator rejects the input `{}`", name));
    }
  };
  if (!context.inputs().follows_recipes()) return add("generated", {});
  add("uniform", {});
  for (const auto& [name, recipe] : context.problem.recipes) add(name, recipe);
}

void add_worst_input(const Context& context, EvolveOptions options, const Store& store,
                     Outcome& outcome, Benchmark& benchmark) {
  const Program& program = outcome.program;
  const bool counts = options.time == forever && context.inputs().follows_recipes() &&
                      program.runner(Build::traced) != nullptr;
  const Searched found = counts ? search_by_count(context, program, options, outcome.tally)
                                : search_by_clock(context, program, options, outcome.tally);
  if (found.worst) {
    BenchInput& input = add_input("worst for " + program.name(), *found.worst, benchmark);
    input.worst_for.push_back(program.name());
    input.file = store.save(file_label(program), {.text = found.worst->text});
  }
  if (found.failed) add_input("failure of " + program.name(), *found.failed, benchmark);
}

void inherit_inputs(const Context& context, const Benchmark& saved, Benchmark& benchmark) {
  for (BenchInput input : saved.inputs) {
    if (benchmark.find(input.digest)) continue;
    input.name = "saved " + input.name;
    input.is_inherited = true;
    make_again(context, input);
    benchmark.inputs.push_back(std::move(input));
  }
}

TestCase make_again(const Context& context, const BenchInput& input) {
  auto test = context.inputs().draw(input.recipe.value_or(gen::Recipe{}), input.seed, context.stop);
  if (!test || hex_digest(test->text) != input.digest) {
    fail("the input `{}` does not come out as it did before; {}", input.name,
         input.is_inherited ? "if the format, --set or the generator has changed, --save again"
                            : "a generator must depend on its seed alone");
  }
  test->origin = fmt::format("the input `{}`", input.name);
  return std::move(*test);
}

}  // namespace lockstep
