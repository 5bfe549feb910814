#include "base/text.hpp"
#include "builtin/bundle.hpp"
#include "cli/publisher.hpp"
#include "cli/units.hpp"
#include "suite/suite.hpp"

namespace lockstep::cli {
namespace {

std::vector<Subtask> subtasks_of(const Workspace& workspace) {
  const Settings& settings = workspace.settings();
  const Problem& problem = workspace.problem();
  if (settings.subtasks.empty()) {
    return {{"", 100, problem.format,
             settings.with_stored_recipes ? problem.recipes : decltype(problem.recipes){}}};
  }
  std::vector<Subtask> subtasks;
  for (const SubtaskSettings& given : settings.subtasks) {
    auto narrowings = given.narrowings;
    for (const auto& [name, range] : settings.narrowings) {
      if (!narrowings.emplace(name, range).second)
        fail("--set {} clashes with the subtask {}, which narrows it too", name, given.name);
    }
    Subtask subtask{given.name, given.points,
                    workspace.parse_format(narrowings, given.input_format)};
    for (const std::string& name : settings.with_stored_recipes ? given.recipes : Words{})
      subtask.adversaries[name] = problem.recipes.at(name);
    subtasks.push_back(std::move(subtask));
  }
  return subtasks;
}

std::optional<HelperSource> helper_source(const std::optional<Program>& program,
                                          const Problem& problem) {
  if (!program) return std::nullopt;
  HelperSource helper{.follows_kattis = problem.conventions == Conventions::kattis};
  if (auto file = source_file(*program)) helper.files.push_back(std::move(*file));
  const fs::path header = program->source().path.parent_path() / "testlib.h";
  if (!helper.files.empty() && fs::exists(header))
    helper.files.push_back({"testlib.h", read_file(header)});
  return helper;
}

Package empty_package(Workspace& workspace) {
  const Problem& problem = workspace.problem();
  Package package{.name = problem.name,
                  .seed = workspace.seed(),
                  .format = problem.format,
                  .checker = helper_source(problem.checker, problem),
                  .validator = helper_source(problem.validator, problem),
                  .tolerance = problem.comparison.tolerance,
                  .is_exact = problem.comparison.mode == Comparison::Mode::exact,
                  .memory_mebibytes = workspace.settings().memory_bytes / mebibyte};
  if (const auto& folder = workspace.folder(); folder && folder->has("statement.tex"))
    package.statement = folder->read("statement.tex");
  const auto accept = [&](const std::optional<Program>& program) {
    if (auto file = program ? source_file(*program) : std::nullopt)
      package.submissions.push_back({"accepted", std::move(*file)});
  };
  for (const Named& name : workspace.settings().solutions) accept(workspace.program(name));
  accept(problem.trusted);
  if (workspace.is_built_in())
    package.submissions.push_back(
        {"accepted", {"fast.cpp", builtin::bundle(problem.name, "fast")}});
  if (package.submissions.empty()) accept(problem.reference);
  return package;
}

}  // namespace

ExitCode run_suite(const Invocation& invocation) {
  // Judges build at plain -O2, so only what fails there counts.
  Invocation plain = invocation;
  plain.flags["no-sanitize"] = {"true"};

  Workspace workspace(plain);
  workspace.format();
  Publisher publisher(workspace);
  const Settings& settings = workspace.settings();
  const fs::path folder = settings.out.value_or(workspace.folder_for("suite"));
  SuiteRequest request{
      .subtasks = subtasks_of(workspace),
      .package = empty_package(workspace),
      .layout = static_cast<Layout>(parse_choice(invocation.judge, {"plain", "kattis", "dmoj"})),
      .folder = fs::weakly_canonical(fs::absolute(folder) / "").parent_path()};
  if (fs::is_directory(folder)) request.folder = fs::canonical(folder);
  request.keeps_all = invocation.keep_all;
  request.search_time = settings.search_time.value_or(request.search_time);
  check_replaceable(folder);
  check_fits(request.package, request.layout);
  for (const std::string& name : invocation.programs)
    request.wrong.push_back(workspace.program({name}));

  catch_interrupts();
  return with_broken_helpers_saved(workspace, [&] {
    workspace.prepare(request.wrong);
    Judge judge(workspace.problem());
    SuiteSummary& summary = publisher.report().suite.emplace(write_suite(
        {judge, workspace.terminal(), nullptr, workspace.seed(), workspace.workers()}, request));
    summary.folder = folder;
    const auto is_plain = [](unsigned char c) { return std::islower(c) || std::isdigit(c); };
    if (request.layout == Layout::kattis &&
        !std::ranges::all_of(request.folder.filename().string(), is_plain)) {
      summary.warnings.emplace_back("Kattis wants the folder's name to have only a-z and 0-9");
    }
    if (settings.time_limit && request.layout != Layout::plain) {
      summary.warnings.push_back(
          fmt::format("the package has no place for the time limit, so set {:.3g} s on the judge",
                      settings.time_limit->count()));
    }
    workspace.terminal().clear();
    return publisher.finish();
  });
}

}  // namespace lockstep::cli
