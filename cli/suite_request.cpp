#include "cli/suite_request.hpp"

#include "base/text.hpp"
#include "cli/given_inputs.hpp"
#include "cli/packaging.hpp"

namespace lockstep::cli {
namespace {

/// What a test's command prints, which must be the same each time.
std::string printed_by(const Helper& generator, const Deadline& deadline) {
  const Job job{.fresh = true, .deadline = deadline};
  std::string text = generator.run(job, has_answered, "").output;
  if (generator.run(job, has_answered, "").output != text)
    generator.blame("prints another test each time; seed it by its arguments", "");
  generator.program.rest();
  return text;
}

}  // namespace

std::vector<Subtask> subtasks_in(const Workspace& workspace) {
  const Settings& settings = workspace.settings();
  Problem whole = workspace.problem();
  whole.samples.clear();
  if (settings.subtasks.empty()) return {{.points = 100, .problem = whole}};
  std::vector<Subtask> subtasks;
  for (const SubtaskSettings& given : settings.subtasks) {
    auto narrowings = given.narrowings;
    for (const auto& [name, range] : settings.narrowings) {
      if (!narrowings.emplace(name, range).second)
        fail("--set {} clashes with the subtask {}, which narrows it too", name, given.name);
    }
    Problem part = whole;
    if (whole.inputs->format())
      part.inputs =
          narrowed_to(whole.inputs, workspace.parse_format(narrowings, given.input_format));
    std::erase_if(part.recipes, [&](const auto& recipe) {
      return std::ranges::count(given.recipes, recipe.first) == 0;
    });
    subtasks.push_back({given.name, given.points, std::move(part)});
  }
  return subtasks;
}

std::vector<Solution> right_solutions(Workspace& workspace) {
  const Settings& settings = workspace.settings();
  std::vector<Solution> solutions;
  solutions.reserve(settings.solutions.size() + 1);
  for (const Named& name : settings.solutions) solutions.push_back({workspace.program(name)});
  const auto& judge =
      settings.trusted || !solutions.empty() ? settings.trusted : settings.reference;
  if (!judge) return solutions;
  const Program program = workspace.program(*judge);
  if (std::ranges::none_of(solutions, std::bind_front(&Program::is_same_as, program),
                           &Solution::program))
    solutions.push_back({.program = program, .may_be_slow = true});
  return solutions;
}

std::vector<Solution> flawed_solutions(Workspace& workspace) {
  RunSettings plain = workspace.program_settings();
  plain.sanitize = false;
  std::vector<Solution> solutions;
  for (const auto& [name, expected] : workspace.settings().flawed)
    solutions.push_back({workspace.make_program(name, plain), expected});
  for (const std::string& name : workspace.invocation().words(kill_argument.name))
    solutions.push_back({workspace.make_program({name}, plain), Expectation::rejected()});
  return solutions;
}

void build(Workspace& workspace, const std::vector<Solution>& solutions) {
  std::vector<Program> programs;
  std::ranges::transform(solutions, std::back_inserter(programs), &Solution::program);
  workspace.build(programs);
}

std::vector<StoredTest> stored_tests(Workspace& workspace, const std::vector<TestSettings>& tests) {
  const Deadline deadline = workspace.context(workspace.problem()).stop;
  std::map<Words, InputSpacePtr> by_arguments = {{{}, workspace.problem().inputs}};
  std::vector<StoredTest> stored;
  for (const TestSettings& given : tests) {
    InputSpacePtr& inputs = by_arguments[given.validator_arguments];
    if (!inputs) inputs = workspace.inputs_with(given.validator_arguments);
    std::optional<Helper> generator;
    if (given.generator) generator = workspace.helper("generator", *given.generator);
    const auto load = [=] {
      TestCase test = generator
                          ? inputs->admit(printed_by(*generator, deadline), given.name, deadline)
                          : inputs->admit(read_file(given.input), given.input, deadline);
      const fs::path answer =
          given.answer.empty() && !generator ? answer_file_of(given.input) : given.answer;
      if (!answer.empty()) test.answer = {.text = plain_text(read_file(answer)), .file = answer};
      return test;
    };
    stored.push_back(
        {given.name, load, given.subtask, given.is_sample, generator ? fs::path() : given.input});
  }
  return stored;
}

SuiteRequest suite_request(Workspace& workspace, const fs::path& folder) {
  const Settings& settings = workspace.settings();
  workspace.format();
  if (!workspace.judges().reference && !(settings.interactor && !settings.checker))
    fail(
        "a suite's answers must come from a reference, or from a program checked against one; give "
        "--ref");
  const Invocation& invocation = workspace.invocation();
  SuiteRequest request{
      .subtasks = subtasks_in(workspace),
      .right = right_solutions(workspace),
      .wrong = flawed_solutions(workspace),
      .keeps_all = invocation.has("--keep-all") || !invocation.has(kill_argument.name),
      .given = stored_tests(workspace, settings.tests),
      .with_constructions = settings.hardens,
      .most_mutants = static_cast<std::size_t>(settings.most_mutants),
      .search_time = settings.search_time.value_or(Budget::search_time),
      .folder = fs::is_directory(folder)
                    ? fs::canonical(folder)
                    : fs::weakly_canonical(fs::absolute(folder) / "").parent_path()};
  std::erase_if(request.wrong, [](const Solution& each) { return each.expected.required.empty(); });
  request.package = empty_package(workspace, request.subtasks);
  const auto found = std::ranges::find_if(request.right, &Solution::can_be_mutated);
  if (found != request.right.end() && settings.hardens && request.keeps_all &&
      request.most_mutants > 0)
    request.mutated = *found;
  return request;
}

}  // namespace lockstep::cli
