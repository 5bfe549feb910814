#include "suite/verify/verify.hpp"
#include "cli/examine.hpp"
#include "cli/given_inputs.hpp"
#include "cli/suite_request.hpp"

namespace lockstep::cli {
namespace {

/// Whether the path has a folder of this name, or a name such as 07-NAME-tiny.in.
bool is_filed_under(const fs::path& path, const std::string& name) {
  const std::string stem = path.stem().string() + '-';
  const std::size_t digits = stem.find_first_not_of("0123456789");
  return ("/" + path.string()).find("/" + name + "/") != std::string::npos ||
         (digits > 0 && stem.substr(digits).starts_with('-' + name + '-'));
}

std::vector<TestSettings> tests_in(const fs::path& folder, const Settings& settings) {
  const GivenInputs inputs({folder});
  std::vector<TestSettings> tests;
  for (std::size_t i = 0; i < inputs.count(); ++i) {
    const fs::path path = inputs.name(i);
    const fs::path name = path == folder ? path : path.lexically_relative(folder);
    TestSettings& test = tests.emplace_back(TestSettings{.name = name, .input = path});
    for (const SubtaskSettings& subtask : settings.subtasks) {
      if (is_filed_under(name, subtask.name) && subtask.name.size() > test.subtask.size())
        test.subtask = subtask.name;
    }
    test.is_sample =
        test.subtask.empty() && (is_filed_under(name, "sample") || is_filed_under(name, "samples"));
  }
  return tests;
}

/// The tests to verify, and what to call them. The default suite is made in `scratch`.
std::pair<std::vector<TestSettings>, std::string> chosen_suite(Workspace& workspace,
                                                               const fs::path& scratch) {
  const Settings& settings = workspace.settings();
  if (const std::string folder = workspace.invocation().word("--tests"); !folder.empty())
    return {tests_in(folder, settings), folder};
  if (!settings.packaged_tests.empty()) return {settings.packaged_tests, workspace.name()};
  if (!workspace.inputs().format())
    fail("name the tests to verify: --tests DIR, or -p with a problem's folder or a package");
  const Context context = workspace.context(workspace.problem());
  context.problem.check_samples(context.stop);
  SuiteRequest request = suite_request(workspace, scratch / "suite");
  request.right.clear();  // Their failures belong in the table.
  write_suite(context, std::move(request));
  return {tests_in(scratch / "suite", settings), "the suite that `lockstep suite` writes"};
}

void publish_verification(Workspace& workspace, Publisher& publisher) {
  const Settings& settings = workspace.settings();
  const Store store = writable_store(workspace, "survivors");
  VerifyRequest request{.subtasks = subtasks_in(workspace),
                        .solutions = right_solutions(workspace),
                        .knows_the_rules = settings.input_format || settings.validator,
                        .has_checker = settings.checker.has_value(),
                        .most_mutants = static_cast<std::size_t>(settings.most_mutants),
                        .search_time = settings.search_time.value_or(Budget::search_time)};
  // A package's reference is just one of its solutions, and is judged as they are.
  request.has_own_judge = std::ranges::any_of(
      std::array{workspace.judges().reference, workspace.judges().trusted}, [&](const auto& judge) {
        return judge && std::ranges::none_of(request.solutions, [&](const Solution& solution) {
                 return !solution.may_be_slow && solution.program.is_same_as(judge->program);
               });
      });
  std::ranges::move(flawed_solutions(workspace), std::back_inserter(request.solutions));
  build(workspace, request.solutions);
  const ScratchFolder scratch;
  const auto [tests, name] = chosen_suite(workspace, scratch.path());
  request.tests = stored_tests(workspace, tests);
  Verification result = verify(workspace.context(workspace.problem()), request);
  result.suite = name;
  for (Survivor& survivor : result.survivors) {
    survivor.saved = store.save(
        survivor.diff ? fmt::format("line{}", survivor.diff->line) : "wrong", survivor.test);
  }
  workspace.terminal().clear();
  publisher.report().verification = std::move(result);
}

ExitCode run_verify(const Invocation& invocation) {
  Setup setup(invocation);
  setup.settings.seed = setup.settings.seed.value_or(1);
  return publish(std::move(setup), publish_verification);
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .summary = "Check that a test suite is sound, and measure how strong it is",
      .arguments = {problem_argument,
                    {"--tests", Option::Arity::one,
                     "Inputs and answers (default: the package's, or what `suite` writes)", "DIR"},
                    kill_argument},
      .settings = "Problem Running Suite Output seed search-time jobs",
      .examples =
          "  lockstep verify -p ./mine --tests tests\n"
          "  lockstep verify -p ./kattis-package --html report.html",
      .run = run_verify};
}

}  // namespace lockstep::cli
