// For CMS's loader italy_yaml.
#include "suite/package/checkers.hpp"
#include "suite/package/layouts.hpp"

namespace lockstep {
namespace {

void write_cms_checker(const Package& package, const PackageFolder& folder) {
  const Comparison& comparison = package.comparison;
  if (!package.checker && comparison.mode == Comparison::Mode::lines && !comparison.tolerance &&
      !comparison.ignores_case)
    return;  // That is CMS's own comparison.
  const Portable checker = adapted_judge(package, Dialect::cms);
  for (const auto& [name, text] : checker.files) folder.write(fs::path("check") / name, text);
  folder.write_script("check/checker", built_alone(checker, {package.languages.cxx, "-std=gnu++20",
                                                             "-O2", "-static", "-s"}));
}

}  // namespace

void write_cms(const Package& package, PackageFolder& folder) {
  if (package.interactor) fail("its interactive tasks need a manager, which no interactor is");
  const std::size_t memory = whole_mebibytes(package.memory_bytes, "memory");
  const auto add = [&](const std::vector<PackagedTest>& tests, const std::string& group) {
    for (const PackagedTest& test : tests) {
      const std::size_t number = folder.tests().size();
      folder.place_as(test, group, fmt::format("input/input{}.txt", number),
                      fmt::format("output/output{}.txt", number));
    }
  };
  // A subtask is its points, and how many of the tests that follow are its own.
  Document subtasks = Document::array();
  add(package.samples, "");
  if (package.has_subtasks() && !package.samples.empty())
    subtasks.push_back({0, package.samples.size()});
  for (const TestGroup& group : package.groups) {
    add(group.tests, group.name);
    subtasks.push_back(
        {group.points, package.has_subtasks() ? group.tests.size() : folder.tests().size()});
  }
  folder.write_yaml("task.yaml", {{"name", portable_name(folder.final_name())},
                                  {"title", package.name},
                                  {"time_limit", package.time().count()},
                                  {"memory_limit", memory},
                                  {"infile", package.input_file},
                                  {"outfile", package.output_file},
                                  {"n_input", folder.tests().size()},
                                  {"public_testcases", "all"},
                                  {"token_mode", "disabled"},
                                  {"score_mode", "max_subtask"},
                                  {"score_type", "GroupMin"},
                                  {"score_type_parameters", subtasks}});
  write_cms_checker(package, folder);
  if (package.statements.contains(".pdf")) {
    folder.write("statement/statement.pdf", package.statements.at(".pdf"));
  } else {
    folder.warn("the problem has no statement.pdf, so import it with --no-statement");
  }
  mention_stack_limit(package, folder);
  mention_output_limit(package, folder);
}

}  // namespace lockstep
