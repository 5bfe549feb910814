#include "builtin/bundle.hpp"
#include "cli/publisher.hpp"
#include "cli/units.hpp"
#include "fuzz/suite/suite.hpp"
#include "gen/base/text.hpp"

namespace lockstep::cli {
namespace {

std::vector<fuzz::Subtask> subtasks_of(const Workspace& workspace) {
  const Settings& settings = workspace.settings();
  const fuzz::Problem& problem = workspace.problem();
  if (settings.subtasks.empty()) {
    return {{"", 100, problem.format,
             settings.with_stored_recipes ? problem.recipes : decltype(problem.recipes){}}};
  }
  std::vector<fuzz::Subtask> subtasks;
  for (const SubtaskSettings& given : settings.subtasks) {
    auto narrowings = given.narrowings;
    for (const auto& [name, range] : settings.narrowings) {
      if (!narrowings.emplace(name, range).second)
        fail("--set {} clashes with the subtask {}, which narrows it too", name, given.name);
    }
    fuzz::Subtask subtask{given.name, given.points,
                          workspace.parse_format(narrowings, given.input_format)};
    for (const std::string& name : settings.with_stored_recipes ? given.recipes : Words{})
      subtask.adversaries[name] = problem.recipes.at(name);
    subtasks.push_back(std::move(subtask));
  }
  return subtasks;
}

std::optional<gen::HelperSource> helper_source(const std::optional<fuzz::Program>& program,
                                               const fuzz::Problem& problem) {
  if (!program) return std::nullopt;
  gen::HelperSource helper{.follows_kattis = problem.conventions == fuzz::Conventions::kattis};
  if (auto file = fuzz::source_file(*program)) helper.files.push_back(std::move(*file));
  const fs::path header = program->source().path.parent_path() / "testlib.h";
  if (!helper.files.empty() && fs::exists(header))
    helper.files.push_back({"testlib.h", read_file(header)});
  return helper;
}

gen::Package empty_package(Workspace& workspace) {
  const fuzz::Problem& problem = workspace.problem();
  gen::Package package{.name = problem.name,
                       .seed = workspace.seed(),
                       .format = problem.format,
                       .checker = helper_source(problem.checker, problem),
                       .validator = helper_source(problem.validator, problem),
                       .tolerance = problem.comparison.tolerance,
                       .is_exact = problem.comparison.mode == fuzz::Comparison::Mode::exact,
                       .memory_mebibytes = workspace.settings().memory_bytes / fuzz::mebibyte};
  if (const auto& folder = workspace.folder(); folder && folder->has("statement.tex"))
    package.statement = folder->read("statement.tex");
  const auto accept = [&](const std::optional<fuzz::Program>& program) {
    if (auto file = program ? fuzz::source_file(*program) : std::nullopt)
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
  fuzz::SuiteRequest request{
      .subtasks = subtasks_of(workspace),
      .package = empty_package(workspace),
      .layout =
          static_cast<gen::Layout>(parse_choice(invocation.judge, {"plain", "kattis", "dmoj"})),
      .folder = fs::weakly_canonical(fs::absolute(folder) / "").parent_path()};
  if (fs::is_directory(folder)) request.folder = fs::canonical(folder);
  request.keeps_all = invocation.keep_all;
  request.search_time = settings.search_time.value_or(request.search_time);
  gen::check_replaceable(folder);
  gen::check_fits(request.package, request.layout);
  for (const std::string& name : invocation.programs)
    request.wrong.push_back(workspace.program({name}));

  fuzz::catch_interrupts();
  return with_broken_helpers_saved(workspace, [&] {
    workspace.prepare(request.wrong);
    fuzz::Judge judge(workspace.problem());
    fuzz::SuiteSummary& summary = publisher.report().suite.emplace(fuzz::write_suite(
        {judge, workspace.terminal(), nullptr, workspace.seed(), workspace.workers()}, request));
    summary.folder = folder;
    const auto is_plain = [](unsigned char c) { return std::islower(c) || std::isdigit(c); };
    if (request.layout == gen::Layout::kattis &&
        !std::ranges::all_of(request.folder.filename().string(), is_plain)) {
      summary.warnings.emplace_back("Kattis wants the folder's name to have only a-z and 0-9");
    }
    if (settings.time_limit && request.layout != gen::Layout::plain) {
      summary.warnings.push_back(
          fmt::format("the package has no place for the time limit, so set {:.3g} s on the judge",
                      settings.time_limit->count()));
    }
    workspace.terminal().clear();
    return publisher.finish();
  });
}

}  // namespace lockstep::cli
