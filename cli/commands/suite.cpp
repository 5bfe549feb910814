#include "builtin/bundle.hpp"
#include "cli/examine.hpp"
#include "cli/packaging.hpp"
#include "cli/suite_request.hpp"

namespace lockstep::cli {
namespace {

void publish_suite(Workspace& workspace, Publisher& publisher, const fs::path& folder) {
  const Layout& layout = chosen_layout(workspace.invocation());
  check_replaceable(folder);
  SuiteRequest request = suite_request(workspace, folder);
  request.layout = layout;
  check_fits(request.package, layout);
  if (!layout.ships_solutions) std::erase_if(request.right, std::mem_fn(&Solution::may_be_slow));
  const ScratchFolder scratch;
  if (workspace.is_built_in()) {
    write_file(scratch.path() / "fast.cpp", builtin::bundle(workspace.name(), "fast"));
    request.right.push_back({workspace.program({scratch.path() / "fast.cpp"})});
  }
  build(workspace, request.wrong);
  build(workspace, request.right);
  const Context context = workspace.context(workspace.problem());
  context.problem.check_samples(context.stop);
  publisher.report().suite.emplace(write_suite(context, request)).folder = folder;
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
                        kill_argument,
                        {"--keep-all", Option::Arity::flag,
                         "With --kill, also keep the tests that reject none of them"}},
          .settings = "Problem Running Suite Output seed search-time jobs no-adversaries",
          .examples =
              "  lockstep suite -p bubble --to dmoj -o bubble-tests\n"
              "  lockstep suite -p ./mine --to kattis -o package --kill wrong.cpp slow.py",
          .run = run_suite};
}

}  // namespace lockstep::cli
