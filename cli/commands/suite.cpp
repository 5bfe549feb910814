#include "suite/suite.hpp"
#include "builtin/bundle.hpp"
#include "cli/examine.hpp"
#include "cli/units.hpp"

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

std::optional<HelperSource> helper_source(Workspace& workspace, const std::optional<Named>& name) {
  if (!name) return std::nullopt;
  const Program program = workspace.program(*name);
  HelperSource helper{.follows_kattis = workspace.settings().conventions == Conventions::kattis};
  if (auto file = source_file(program)) helper.files.push_back(std::move(*file));
  const fs::path header = program.source().path.parent_path() / "testlib.h";
  if (!helper.files.empty() && fs::exists(header))
    helper.files.push_back({"testlib.h", read_file(header)});
  return helper;
}

Package empty_package(Workspace& workspace) {
  const Settings& settings = workspace.settings();
  Package package{.name = workspace.name(),
                  .seed = workspace.seed(),
                  .format = workspace.inputs().format(),
                  .checker = helper_source(workspace, settings.checker),
                  .validator = helper_source(workspace, settings.validator),
                  .tolerance = settings.comparison.tolerance,
                  .is_exact = settings.comparison.mode == Comparison::Mode::exact,
                  .memory_mebibytes = settings.memory_bytes / mebibyte};
  if (const auto& folder = workspace.folder(); folder && folder->has("statement.tex"))
    package.statement = folder->read("statement.tex");
  return package;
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
  if (judge && request.layout == Layout::kattis) {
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
      .package = empty_package(workspace),
      .layout = static_cast<Layout>(
          parse_choice(workspace.invocation().word("--to", "plain"), {"plain", "kattis", "dmoj"})),
      .folder = fs::is_directory(folder)
                    ? fs::canonical(folder)
                    : fs::weakly_canonical(fs::absolute(folder) / "").parent_path()};
  check_replaceable(folder);
  check_fits(request.package, request.layout);
  if (settings.encoder && request.layout == Layout::kattis)
    fail(
        "a Kattis package needs a validator of the encoded input, and the format describes the "
        "plain one; use --to plain or dmoj");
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
  const auto is_plain = [](unsigned char c) { return std::islower(c) || std::isdigit(c); };
  if (request.layout == Layout::kattis &&
      !std::ranges::all_of(request.folder.filename().string(), is_plain))
    summary.warnings.emplace_back("Kattis wants the folder's name to have only a-z and 0-9");
  if (settings.time_limit && request.layout != Layout::plain) {
    summary.warnings.push_back(
        fmt::format("the package has no place for the time limit, so set {:.3g} s on the judge",
                    settings.time_limit->count()));
  }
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
  return {.name = "suite",
          .summary = "Write a test suite that a judge can load",
          .arguments = {problem_argument,
                        {"--to", Option::Arity::one, "plain (default), kattis or dmoj", "JUDGE"},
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
