#include "cli/workspace.hpp"

#include <random>
#include "cli/given_inputs.hpp"

#include "base/hash.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "builtin/solver_table.hpp"
#include "fuzz/stress/stress.hpp"
#include "gen/constructs/grammar.hpp"
#include "judge/helpers.hpp"
#include "run/process/workers.hpp"

namespace lockstep::cli {
namespace {

/// The helpers are not what is being tested.
constexpr Limits helper_limits{Seconds(60), 2048 * mebibyte, 1024 * mebibyte, max_input_bytes};
/// The built-in references take about a nanosecond for each element of each operation.
constexpr double built_in_reference_steps = 6e7;

Settings settings_for(const std::optional<ProblemFolder>& folder, const Flags& flags) {
  Settings settings = folder ? folder->settings() : Settings{};
  apply_flags(flags, settings);
  return settings;
}

}  // namespace

Workspace::Workspace(const Invocation& invocation)
    : invocation_(invocation),
      folder_(ProblemFolder::find(invocation.problem)),
      settings_(settings_for(folder_, invocation.flags)),
      seed_(settings_.seed.value_or(
          invocation.command == "suite" ? 1 : std::random_device()() % 1'000'000)) {
  problem_.conventions = settings_.conventions;
  problem_.comparison = settings_.comparison;
  problem_.time_limit = settings_.time_limit;
  if (folder_) problem_.name = folder_->name();
  if (settings_.input_format) {
    problem_.format = parse_format(settings_.narrowings);
    if (!folder_) problem_.name = fs::path(settings_.input_format->text).stem();
  } else if (!settings_.narrowings.empty()) {
    fail("--set narrows a field of the input format, and there is none; add --input-format FILE");
  }
  if (folder_) load_samples();
  if (folder_ && problem_.format) load_recipes();
  if (is_built_in()) link_solvers();
  const RunSettings like_a_program{.input_file = settings_.input_file,
                                   .output_file = settings_.output_file};
  if (settings_.reference) {
    problem_.reference = helper(*settings_.reference, like_a_program);
    problem_.reference_steps.reset();
  }
  if (settings_.trusted)
    problem_.yardstick = problem_.trusted = helper(*settings_.trusted, like_a_program);
  if (settings_.generator) problem_.generator = helper(*settings_.generator, {.takes_seed = true});
  if (settings_.validator) problem_.validator = helper(*settings_.validator, {});
  if (settings_.checker)
    problem_.checker =
        helper(*settings_.checker, {.arguments = checker_arguments(settings_.conventions)});
}

const gen::Format& Workspace::format() const {
  if (!problem_.format)
    fail("{} needs the input's format: give -p NAME, -p ./DIR or --input-format FILE",
         invocation_.command);
  return *problem_.format;
}

std::shared_ptr<const gen::Format> Workspace::parse_format(
    const std::map<std::string, std::string>& narrowings, const std::string& other_file) const {
  const Named file =
      other_file.empty() ? *settings_.input_format : Named{other_file, folder_->home()};
  const fs::path path = file.home / file.text;
  std::string text = file.home.empty() ? read_file(path, gen::max_format_bytes)
                                       : folder_->read(file.text, gen::max_format_bytes);
  return std::make_shared<gen::Format>(gen::parse_format(std::move(text), path, narrowings));
}

void Workspace::load_samples() {
  for (const fs::path& file : folder_->list("samples", ".in")) {
    const auto read_by = [&](const gen::Format* format) {
      return read_test(format, plain_text(folder_->read(file)), folder_->home() / file);
    };
    try {
      problem_.samples.push_back(read_by(problem_.format.get()));
    } catch (const IllegalInput&) {
      if (invocation_.flags.contains("input-format") && is_built_in()) continue;
      // It may only be outside what --set allows.
      try {
        read_by(parse_format({}).get());
      } catch (const IllegalInput& error) {
        fail("a sample does not fit {}:\n{}", problem_.format->name, error.what());
      }
      continue;
    }
    auto& answer = problem_.samples.back().answer;
    for (const fs::path& path : answer_files(file)) {
      if (!answer && folder_->has(path)) answer = plain_text(folder_->read(path));
    }
  }
}

void Workspace::load_recipes() {
  for (const fs::path& file : folder_->list("recipes", ".toml")) {
    problem_.recipes[file.stem()] = gen::parse_recipe(format(), folder_->home() / file,
                                                      folder_->read(file, max_settings_bytes));
  }
}

void Workspace::link_solvers() {
  const auto link = [&](const std::string& solver) {
    Program linked = linked_solver(problem_.name, solver);
    if (!invocation_.flags.contains("input-format")) return linked;
    // Another format may allow what the solvers cannot take.
    const auto guarded = [linked, own = parse_format({}, "input.fmt")](std::string_view input) {
      return linked.plain()
          .run({.input = read_test(own.get(), std::string(input), "an input of " + own->name).text})
          .output;
    };
    return Program(linked.name(), Subject(guarded));
  };
  problem_.reference = link("reference");
  problem_.reference_steps = built_in_reference_steps;
  problem_.trusted = link("fast");
  problem_.yardstick = link("treap");
}

int Workspace::workers() const { return settings_.jobs.value_or(core_count()); }

fs::path Workspace::out() const {
  return settings_.out && invocation_.command != "suite" ? *settings_.out : "lockstep-out";
}

fs::path Workspace::folder_for(std::string_view kind) const {
  // A name with a leading dot would hide the folder.
  if (problem_.format)
    return out() / kind / ((problem_.name.starts_with('.') ? "_" : "") + problem_.name);
  // Nothing could tell another problem's inputs from this one's, so each generator has its own.
  const Source source = problem_.generator ? problem_.generator->source() : Source{};
  const std::string identity = source.name + (source.path.empty() ? "" : read_file(source.path));
  return out() / kind / ("generator-" + hex_digest(identity).substr(0, 8));
}

Program Workspace::make_program(const Named& name, RunSettings run) {
  if (name.text.ends_with(".fmt"))
    fail("{} is no program; a format goes after --input-format", name.text);
  if (!toolchain_) toolchain_.emplace(settings_.languages);
  return {*toolchain_, toolchain_->resolve(name.text, name.home), std::move(run)};
}

Program Workspace::helper(const Named& name, RunSettings run) {
  run.limits = helper_limits;
  return make_program(name, std::move(run));
}

Program Workspace::program(const Named& name) {
  return make_program(
      name, {.limits = {.memory_bytes = settings_.memory_bytes,
                        .stack_bytes = settings_.stack_bytes.value_or(settings_.memory_bytes),
                        .output_bytes = settings_.output_bytes},
             .sanitize = settings_.sanitize,
             .input_file = settings_.input_file,
             .output_file = settings_.output_file});
}

void Workspace::prepare(const std::vector<Program>& programs) {
  std::vector<Program> all = programs;
  for (const auto& helper : {problem_.reference, problem_.trusted, problem_.generator,
                             problem_.checker, problem_.validator}) {
    if (helper) all.push_back(*helper);
  }
  terminal_.status("compiling");
  build_all(all, workers());
  // Pinned, as the servers that these start will serve the first worker.
  run_workers(1, [&] {
    Judge(problem_).check_samples();
    check_generator(problem_, terminal_);
  });
}

Program linked_solver(const std::string& problem, const std::string& solver) {
  const builtin::Solver* const found = builtin::find_solver(problem, solver);
  if (found == nullptr) {
    Words names;
    for (const builtin::Solver& known : builtin::solvers()) {
      if (known.problem == problem) names.emplace_back(known.name);
    }
    fail("{} has no solver `{}`; it has {}{}", problem, solver, fmt::join(names, ", "),
         suggestion(solver, names));
  }
  return {fmt::format("{}/{}", problem, solver), Subject(found->solve)};
}

}  // namespace lockstep::cli
