#include "cli/examine.hpp"

#include "run/process/workers.hpp"

namespace lockstep::cli {

std::vector<Program> named_programs(Workspace& workspace) {
  std::vector<Program> programs;
  for (const std::string& name : workspace.invocation().words(program_argument.name))
    programs.push_back(workspace.program({name}));
  if (programs.empty())
    fail("name a program to test; see `lockstep {} --help`", workspace.invocation().command);
  return programs;
}

bool tests_only_machines(Workspace& workspace) {
  std::vector<Named> names;
  for (const std::string& name : workspace.invocation().words(program_argument.name))
    names.push_back({name});
  if (names.empty()) names = workspace.settings().solutions;
  return !names.empty() && std::ranges::all_of(names, [&](const Named& name) {
    return is_machine(workspace.program(name).source());
  });
}

void require_inputs(const Workspace& workspace) {
  if (workspace.inputs().format() || workspace.settings().generator) return;
  fail("{} needs inputs: give -p NAME, -p ./DIR, --input-format FILE or --gen PROGRAM",
       workspace.invocation().command);
}

Store writable_store(const Workspace& workspace, std::string_view kind) {
  const fs::path& out = workspace.settings().out;
  fs::path nearest = fs::absolute(out / ".");
  for (std::error_code ignored; !fs::exists(nearest, ignored);) nearest = nearest.parent_path();
  try {
    const ScratchFolder probe(nearest);
  } catch (const Error& error) {
    fail("results cannot be saved in {}: {}", out.string(), error.what());
  }
  const auto& format = workspace.inputs().format();
  return Store(
      workspace.folder_for(kind),
      format ? fmt::format("{}\n{}", fs::proximate(format->name).string(), format->text) : "");
}

void examine(Workspace& workspace, const std::vector<Program>& programs, Publisher& publisher,
             const std::function<report::Entry(const Context&, const Program&)>& test) {
  workspace.build(programs);
  for (const Program& program : programs) {
    const Problem problem = workspace.problem_for(program);
    const Context context = workspace.context(problem);
    if (context.stop.stop_requested()) break;
    // Pinned, as the servers that this starts will serve the first worker.
    run_workers(1, [&] { problem.check_samples(context.stop); });
    publisher.add(workspace, test(context, program));
  }
}

}  // namespace lockstep::cli
