#include "suite/package/checkers.hpp"
#include "suite/package/layouts.hpp"

namespace lockstep {
namespace {

/// DMOJ's sandbox lets a program start no other, so nothing can translate for it.
Document bridged_program(const Package& package, const PackageFolder& folder) {
  const bool is_users = package.checker || package.interactor;
  if (is_users && package.conventions == Conventions::kattis)
    fail("its checkers and interactors follow testlib's conventions");
  const Portable program =
      is_users ? native_judge(package) : comparer(package.comparison, Conventions::testlib);
  Words names = program.sources;
  for (const auto& [name, text] : program.files) {
    for (const std::string_view call : {"quitp(", "_pc("}) {
      if (name != "testlib.h" && text.find(call) != std::string::npos)
        fail("it has another meaning for the points that {}...) gives", call);
    }
    folder.write(name, text);
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return {{"files", names}, {"lang", program.language == "c" ? "C11" : "CPP20"}, {"type", "testlib"}};
}

}  // namespace

void write_dmoj(const Package& package, PackageFolder& folder) {
  require_standard_streams(package);
  const auto entry = [&](const PackagedTest& test, const std::string& group) {
    const auto& placed = folder.place(test, group, "", ".out");
    return Document{{"in", placed.input}, {"out", placed.answer}};
  };
  Document cases = Document::array();
  const auto add_samples = [&] {
    for (const PackagedTest& test : package.samples)
      cases.emplace_back(entry(test, ""))["points"] = 0;
  };
  // Failing a test that is worth nothing skips all later ones, and a sample may be too large for a
  // solution of the first subtask.
  if (!package.has_subtasks()) add_samples();
  for (const TestGroup& group : package.groups) {
    Document& batch = cases.emplace_back(Document{{"points", group.points}});
    for (const PackagedTest& test : group.tests)
      batch["batched"].push_back(entry(test, group.name));
  }
  if (package.has_subtasks()) add_samples();

  Document init;
  if (package.interactor) {
    init["interactive"] = bridged_program(package, folder);
  } else if (!package.checker && package.comparison.mode == Comparison::Mode::exact &&
             !package.comparison.ignores_case) {
    init["checker"] = "identical";
  } else {
    init["checker"] = {{"name", "bridged"}, {"args", bridged_program(package, folder)}};
  }
  init["output_limit_length"] = folder.output_limit(package);
  init["test_cases"] = cases;
  folder.write_yaml("init.yml", init);
  folder.leave_to_the_judge("time and memory limits",
                            fmt::format("{:g} s and {} KiB", package.time().count(),
                                        package.memory_bytes >> 10));
  mention_stack_limit(package, folder);
}

}  // namespace lockstep
