// Every solver on every built-in problem, from input text to output text.
//
//   full/PROBLEM/RECIPE/SOLVER   at the problem's limits, on uniform input and each stored recipe
//   growth/PROBLEM/SOLVER/N      on uniform input with every size N, and the complexity that fits
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <string>

#include "builtin/problem_files.hpp"
#include "builtin/solver_table.hpp"
#include "gen/constructs/grammar.hpp"
#include "gen/format/writer.hpp"
#include "gen/recipe/generate.hpp"

namespace lockstep {
namespace {

using builtin::Solver;

constexpr std::uint64_t seed = 1;

gen::Format format_of(std::string_view problem) {
  return gen::parse_format(builtin::problem_files(problem).at("input.fmt"));
}

std::map<std::string, gen::Recipe> recipes_of(const std::string& problem) {
  const gen::Format format = format_of(problem);
  std::map<std::string, gen::Recipe> recipes = {{"uniform", {}}};
  for (const auto& [name, text] : builtin::problem_files(problem)) {
    if (!name.starts_with("recipes/")) continue;
    recipes[std::filesystem::path(name).stem()] = gen::parse_recipe(format, name, text);
  }
  return recipes;
}

bool is_reference(const Solver& solver) { return solver.name == "reference"; }

/// The input is made here and not at start-up, so that a filtered run pays only for what it uses.
void time_solver(benchmark::State& state, const Solver& solver, const gen::Recipe& recipe) {
  const gen::Format format = format_of(solver.problem);
  const std::string input = gen::write(format, gen::generate(format, recipe, seed));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(solver.solve(input));
}

void time_growth(benchmark::State& state, const Solver& solver) {
  const gen::Format format = format_of(solver.problem);
  gen::Recipe recipe;
  for (const gen::Symbol* size : format.sizes()) recipe.sizes[size->full_name] = state.range(0);
  time_solver(state, solver, recipe);
  state.SetComplexityN(state.range(0));
}

void register_full_size(const std::string& problem) {
  for (const auto& [recipe_name, recipe] : recipes_of(problem)) {
    for (const Solver& solver : builtin::solvers()) {
      if (solver.problem != problem || is_reference(solver)) continue;
      const std::string name = fmt::format("full/{}/{}/{}", problem, recipe_name, solver.name);
      benchmark::RegisterBenchmark(name.c_str(), time_solver, solver, recipe)
          ->Unit(benchmark::kMillisecond);
    }
  }
}

void register_growth(const Solver& solver) {
  const std::string name = fmt::format("growth/{}/{}", solver.problem, solver.name);
  // A reference is quadratic, so it stops where a run still takes a fraction of a second.
  const int largest = is_reference(solver) ? 1 << 14 : 1 << 18;
  benchmark::RegisterBenchmark(name.c_str(), time_growth, solver)
      ->RangeMultiplier(4)
      ->Range(1 << 8, largest)
      ->Complexity()
      ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
  for (const std::string& problem : builtin::problem_names()) register_full_size(problem);
  for (const Solver& solver : builtin::solvers()) register_growth(solver);
  return true;
}();

}  // namespace
}  // namespace lockstep
