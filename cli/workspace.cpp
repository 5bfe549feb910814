#include "cli/workspace.hpp"

#include <random>

#include "base/hash.hpp"
#include "base/settings.hpp"
#include "base/text.hpp"
#include "builtin/bundle.hpp"
#include "builtin/solver_table.hpp"
#include "cli/given_inputs.hpp"
#include "cli/settings_file.hpp"
#include "gen/constructs/grammar.hpp"
#include "judge/batch_trial.hpp"
#include "judge/interactive_trial.hpp"
#include "judge/machine_trial.hpp"
#include "run/process/workers.hpp"

namespace lockstep::cli {
namespace {

constexpr Limits helper_limits{Budget::helper_time, 2048 * mebibyte, 1024 * mebibyte,
                               max_input_bytes};
/// The built-in references take about a nanosecond for each element of each operation.
constexpr double built_in_reference_steps = 6e7;

}  // namespace

Setup::Setup(Invocation given)
    : invocation(std::move(given)),
      folder(ProblemFolder::find(invocation.word(problem_argument.name))) {
  apply_user_file(settings);
  if (folder) folder->apply_to(settings);
  apply_flags(invocation.flags, settings);
}

Workspace::Workspace(Setup setup, std::stop_token stop)
    : setup_(std::move(setup)),
      stop_(std::move(stop)),
      seed_(settings().seed.value_or(std::random_device()() % 1'000'000)) {
  if (folder()) {
    name_ = folder()->name();
  } else if (settings().input_format) {
    name_ = fs::path(settings().input_format->text).stem();
  }
  if (!settings().input_format && !settings().narrowings.empty())
    fail("--set narrows a field of the input format, and there is none; add --input-format FILE");
  problem_.inputs = inputs_with({});
  if (folder()) load_samples();
  if (folder() && inputs().format() && settings().with_stored_recipes) load_recipes();
  load_judges();
  problem_.trial = trial_by(judges_);
}

InputSpacePtr Workspace::inputs_with(const Words& validator_arguments) {
  const Settings& given = settings();
  // Each layer wraps those before it.
  InputSpacePtr inputs =
      std::make_shared<InputSpace>(given.input_format ? parse_format(given.narrowings) : nullptr);
  if (given.generator)
    inputs = with_generator(inputs, helper("generator", *given.generator, {.takes_seed = true}));
  std::vector<Named> validators = given.more_validators;
  if (given.validator) validators.insert(validators.begin(), *given.validator);
  for (const Named& name : validators)
    inputs = with_validator(inputs, helper("validator", name, {.arguments = validator_arguments}));
  return given.encoder ? with_encoder(inputs, helper("encoder", *given.encoder)) : inputs;
}

std::shared_ptr<Trial> Workspace::trial_by(Judges judges) const {
  if (interactor_)
    return std::make_shared<InteractiveTrial>(*interactor_, std::move(judges), time_limit_);
  return std::make_shared<BatchTrial>(std::move(judges), problem_.inputs, time_limit_);
}

void Workspace::load_judges() {
  const Settings& given = settings();
  if (is_built_in()) link_solvers();
  const RunSettings like_a_checker{.arguments =
                                       checker_arguments(given.conventions) + given.checker_flags};
  if (given.interactor) {
    if (is_built_in() || !(given.input_file + given.output_file).empty())
      fail("--interactor goes with neither a built-in problem nor named input and output files");
    interactor_ = helper("interactor", *given.interactor, like_a_checker);
  }
  const RunSettings like_a_program = program_settings();
  if (given.reference) {
    judges_.reference = helper("reference", *given.reference, like_a_program);
    judges_.reference_steps.reset();
  }
  if (given.trusted) {
    judges_.trusted = helper("trusted program", *given.trusted, like_a_program);
    second_solver_.reset();
  }
  judges_.checker.comparison = given.comparison;
  if (given.checker) judges_.checker.helper = helper("checker", *given.checker, like_a_checker);
  const std::optional<Helper>& baseline = second_solver_ ? second_solver_ : judges_.trusted;
  time_limit_ = std::make_shared<TimeLimit>(
      given.time_limit, baseline ? std::optional(baseline->program) : std::nullopt,
      problem_.inputs);
}

Problem Workspace::problem_for(const Program& program) const {
  if (is_machine(program.source())) {
    return {.inputs = std::make_shared<InputSpace>(nullptr),
            .trial = std::make_shared<MachineTrial>(time_limit_, settings().time_limit)};
  }
  Judges judges = judges_;
  for (std::optional<Helper>* judge : {&judges.reference, &judges.trusted}) {
    if (!*judge || !(*judge)->program.is_same_as(program)) continue;
    judges.recused = (*judge)->title();
    *judge = judge == &judges.trusted ? second_solver_ : std::nullopt;
  }
  Problem problem = problem_;
  problem.trial = trial_by(std::move(judges));
  return problem;
}

Context Workspace::context(const Problem& problem) {
  return {.problem = problem,
          .progress = terminal_,
          .stop = stop_,
          .seed = seed_,
          .workers = settings().jobs.value_or(core_count())};
}

const gen::Format& Workspace::format() const {
  if (!inputs().format())
    fail("{} needs the input's format: give -p NAME, -p ./DIR or --input-format FILE",
         invocation().command);
  return *inputs().format();
}

std::shared_ptr<const gen::Format> Workspace::parse_format(
    const std::map<std::string, std::string>& narrowings, const std::string& other_file) const {
  const Named file =
      other_file.empty() ? *settings().input_format : Named{other_file, folder()->home()};
  const fs::path path = file.home / file.text;
  std::string text = file.home.empty() ? read_file(path, gen::max_format_bytes)
                                       : folder()->read(file.text, gen::max_format_bytes);
  return std::make_shared<gen::Format>(gen::parse_format(std::move(text), path, narrowings));
}

void Workspace::load_samples() {
  const ProblemFolder& home = *folder();
  for (const fs::path& file : home.list("samples", ".in")) {
    const auto read_by = [&](const gen::Format* format) {
      return read_case(format, home.read(file), home.home() / file);
    };
    try {
      problem_.samples.push_back(read_by(settings().encoder ? nullptr : inputs().format().get()));
    } catch (const IllegalInput&) {
      if (invocation().flags.contains("input-format") && is_built_in()) continue;
      // It may only be outside what --set allows.
      try {
        read_by(parse_format({}).get());
      } catch (const IllegalInput& error) {
        fail("a sample does not fit {}:\n{}", format().name, error.what());
      }
      continue;
    }
    auto& answer = problem_.samples.back().answer;
    for (const fs::path& path : answer_files(file)) {
      if (!answer && home.has(path))
        answer = {.text = plain_text(home.read(path)), .file = home.home() / path};
    }
  }
}

void Workspace::load_recipes() {
  for (const fs::path& file : folder()->list("recipes", ".toml")) {
    problem_.recipes[file.stem()] = gen::parse_recipe(format(), folder()->home() / file,
                                                      folder()->read(file, max_settings_bytes));
  }
}

void Workspace::link_solvers() {
  const auto link = [&](const std::string& solver) {
    Program linked = linked_solver(name_, solver);
    if (!invocation().flags.contains("input-format")) return linked;
    // Another format may allow what the solvers cannot take.
    const auto guarded = [linked, own = parse_format({}, "input.fmt")](std::string_view input) {
      const TestCase test = read_case(own.get(), std::string(input), "an input of " + own->name);
      return linked.plain().run({.input = test.text}).output;
    };
    return Program(linked.name(), Runner(guarded));
  };
  judges_.reference = {"reference", link("reference")};
  judges_.reference_steps = built_in_reference_steps;
  judges_.trusted = {"trusted program", link("fast")};
  second_solver_ = {"trusted program", link("treap")};
}

fs::path Workspace::folder_for(std::string_view kind) const {
  // A name with a leading dot would hide the folder.
  if (inputs().format())
    return settings().out / kind / ((name_.starts_with('.') ? "_" : "") + name_);
  // Nothing could tell another problem's inputs from this one's, so each generator has its own.
  const Source source = settings().generator ? inputs().helpers()[0].source() : Source{};
  const std::string identity = source.name + (source.path.empty() ? "" : read_file(source.path));
  return settings().out / kind / ("generator-" + hex_digest(identity).substr(0, 8));
}

Program Workspace::make_program(const Named& name, RunSettings run) {
  if (name.text.ends_with(".fmt"))
    fail("{} is no program; a format goes after --input-format", name.text);
  std::error_code ignored;
  if (const std::string& file = run.input_file.empty() ? run.output_file : run.input_file;
      !file.empty() && !split_words(name.text) && !fs::exists(name.home / name.text, ignored)) {
    fail(
        "`{}` needs a shell, so it runs where it was typed and would not see the test's {}; name "
        "the program alone",
        name.text, file);
  }
  if (!toolchain_) {
    LanguageOptions options = settings().languages;
    options.headers = builtin::library_files();
    toolchain_.emplace(options, stop_);
  }
  Source source = toolchain_->resolve(name.text, name.home);
  if (is_machine(source)) prepare_machine(source, run, settings().check_leaks);
  return {*toolchain_, std::move(source), std::move(run)};
}

Helper Workspace::helper(std::string role, const Named& name, RunSettings run) {
  run.limits = helper_limits;
  run.sanitize = settings().sanitize;
  run.check_leaks = false;
  return {std::move(role), make_program(name, std::move(run)), settings().conventions};
}

RunSettings Workspace::program_settings() const {
  const Settings& given = settings();
  return {.limits = {.memory_bytes = given.memory_bytes,
                     .stack_bytes = given.stack_bytes.value_or(given.memory_bytes),
                     .output_bytes = given.output_bytes},
          .sanitize = given.sanitize,
          .check_leaks = given.check_leaks.value_or(false),
          .input_file = given.input_file,
          .output_file = given.output_file,
          .partner = interactor_ ? as_partner(*interactor_,
                                              given.time_limit.value_or(Budget::usual_time_limit))
                                 : nullptr};
}

void Workspace::build(const std::vector<Program>& programs) {
  terminal_.status("compiling");
  build_all(programs, problem_.helpers(), context(problem_).workers);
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
  return {fmt::format("{}/{}", problem, solver), Runner(found->solve)};
}

}  // namespace lockstep::cli
