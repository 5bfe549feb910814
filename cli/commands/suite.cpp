#include "suite/suite.hpp"
#include "builtin/bundle.hpp"
#include "cli/examine.hpp"
#include "cli/packaging.hpp"

namespace lockstep::cli {
namespace {

std::vector<Subtask> subtasks_of(const Workspace& workspace) {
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
    part.inputs = narrowed_to(whole.inputs, workspace.parse_format(narrowings, given.input_format));
    std::erase_if(part.recipes, [&](const auto& recipe) {
      return std::ranges::count(given.recipes, recipe.first) == 0;
    });
    subtasks.push_back({given.name, given.points, std::move(part)});
  }
  return subtasks;
}

/// A built-in solver's source is written to `scratch`.
void add_solutions(Workspace& workspace, const fs::path& scratch, SuiteRequest& request) {
  const Settings& settings = workspace.settings();
  for (const Named& name : settings.solutions) request.right.push_back(workspace.program(name));
  if (workspace.is_built_in()) {
    write_file(scratch / "fast.cpp", builtin::bundle(workspace.name(), "fast"));
    request.right.push_back(workspace.program({scratch / "fast.cpp"}));
  }
  const auto& judge =
      settings.trusted || !request.right.empty() ? settings.trusted : settings.reference;
  if (judge && request.layout.ships_solutions) {
    const Program program = workspace.program(*judge);
    if (std::ranges::none_of(request.right, std::bind_front(&Program::is_same_as, program)))
      request.right_but_maybe_slow.push_back(program);
  }
  // Judges build at plain -O2, so only what fails there counts.
  RunSettings plain = workspace.program_settings();
  plain.sanitize = false;
  for (const std::string& name : workspace.invocation().words("--kill"))
    request.wrong.push_back(workspace.make_program({name}, plain));
}

void publish_suite(Workspace& workspace, Publisher& publisher, const fs::path& folder) {
  const Settings& settings = workspace.settings();
  SuiteRequest request{
      .subtasks = subtasks_of(workspace),
      .keeps_all = workspace.invocation().has("--keep-all"),
      .search_time = settings.search_time.value_or(Budget::search_time),
      .layout = chosen_layout(workspace.invocation()),
      .folder = fs::is_directory(folder)
                    ? fs::canonical(folder)
                    : fs::weakly_canonical(fs::absolute(folder) / "").parent_path()};
  request.package = empty_package(workspace, request.subtasks);
  check_replaceable(folder);
  check_fits(request.package, request.layout);
  if (!workspace.judges().reference)
    fail(
        "a suite's answers must come from a reference, or from a program checked against one; give "
        "--ref");
  const ScratchFolder scratch;
  add_solutions(workspace, scratch.path(), request);
  workspace.build(request.wrong);
  workspace.build(request.right);
  const Context context = workspace.context(workspace.problem());
  context.problem.check_samples(context.stop);
  SuiteSummary& summary = publisher.report().suite.emplace(write_suite(context, request));
  summary.folder = folder;
}

ExitCode run_suite(const Invocation& invocation) {
  Setup setup(invocation);
  setup.settings.seed = setup.settings.seed.value_or(1);
  // Here -o means the suite's own folder.
  const fs::path folder = std::exchange(setup.settings.out, usual_out);
  return publish(std::move(setup), [&](Workspace& workspace, Publisher& publisher) {
    workspace.format();
    publish_suite(workspace, publisher,
                  folder == usual_out ? workspace.folder_for("suite") : folder);
  });
}

}  // namespace

Command suite_command() {
  static const std::string judges =
      fmt::format("{}; the first is the default", fmt::join(layout_names(), ", "));
  return {.name = "suite",
          .summary = "Write a test suite that a judge can load",
          .arguments = {problem_argument,
                        {"--to", Option::Arity::one, judges, "JUDGE"},
                        {"--kill", Option::Arity::many,
                         "Wrong solutions that the suite must reject", "PROGRAM..."},
                        {"--keep-all", Option::Arity::flag,
                         "With --kill, also keep the tests that reject none of them"}},
          .settings = "Problem Running Output seed search-time jobs no-adversaries",
          .examples =
              "  lockstep suite -p bubble --to dmoj -o bubble-tests\n"
              "  lockstep suite -p ./mine --to kattis -o package --kill wrong.cpp slow.py",
          .run = run_suite};
}

}  // namespace lockstep::cli
