#include "suite/package/checkers.hpp"
#include "suite/package/layouts.hpp"

namespace lockstep {
namespace {

void add_hydro_judge(const Package& package, const PackageFolder& folder, Document& config) {
  const bool is_users = package.checker || package.interactor;
  const Portable program = is_users ? adapted_judge(package, Dialect::hydro)
                                    : comparer(package.comparison, Conventions::testlib);
  if (is_users) built_alone(program, {package.languages.cxx, "-std=gnu++20"});
  if (!package.interactor) config["checker_type"] = "testlib";
  config[package.interactor ? "interactor" : "checker"] = program.sources[0];
  for (const auto& [name, text] : program.files) {
    folder.write(fs::path("testdata") / name, text);
    if (name != program.sources[0]) config["judge_extra_files"].push_back(name);
  }
}

}  // namespace

void write_hydro(const Package& package, PackageFolder& folder) {
  Document config = {{"type", package.interactor ? "interactive" : "default"},
                     {"time", fmt::format("{:.0f}ms", 1000 * package.time().count())},
                     {"memory", fmt::format("{}m", whole_mebibytes(package.memory_bytes, "memory"))}};
  if (!package.input_file.empty() || !package.output_file.empty()) {
    const std::string stem = fs::path(package.input_file).stem();
    if (package.input_file != stem + ".in" || package.output_file != stem + ".out")
      fail("its programs' files are NAME.in and NAME.out, with one NAME");
    config["filename"] = stem;
  }
  add_hydro_judge(package, folder, config);

  const auto add = [&](const std::vector<PackagedTest>& tests, const std::string& group,
                       Document& subtask) {
    for (const PackagedTest& test : tests) {
      const auto& placed = folder.place(test, group, "testdata", ".out");
      subtask["cases"].push_back(
          {{"input", placed.input.filename()}, {"output", placed.answer.filename()}});
    }
  };
  for (const TestGroup& group : package.groups) {
    if (group.points == 0) fail("it would give points to {}, which is worth none", group.name);
    Document subtask = {
        {"id", config["subtasks"].size() + 1}, {"score", group.points}, {"type", "min"}};
    if (!package.has_subtasks()) add(package.samples, "", subtask);
    add(group.tests, group.name, subtask);
    config["subtasks"].push_back(subtask);
  }
  // No subtask can be worth nothing, so these are only for contestants to download.
  if (package.has_subtasks()) {
    for (const PackagedTest& test : package.samples)
      folder.place(test, "", "additional_file", ".out");
  }
  folder.write_yaml("testdata/config.yaml", config);
  folder.write_yaml("problem.yaml", {{"title", package.name}});
  folder.write("problem.md", package.statements.contains(".md")
                                 ? package.statements.at(".md")
                                 : "A statement.md in the problem's folder replaces this file.\n");
  mention_stack_limit(package, folder);
  mention_output_limit(package, folder);
}

}  // namespace lockstep
