#include "cli/examine.hpp"

#include "builtin/solver_table.hpp"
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

std::vector<Program> own_programs(Workspace& workspace) {
  std::vector<Program> programs;
  const std::string& problem = workspace.name();
  for (const builtin::Solver& solver : builtin::solvers()) {
    if (!workspace.is_built_in() || solver.problem != problem || solver.name == "reference")
      continue;
    const Words command = {fs::read_symlink("/proc/self/exe"),
                           "solve",
                           "-p",
                           problem,
                           "--solver",
                           std::string(solver.name)};
    const Limits limits{.memory_bytes = 2048 * mebibyte, .stack_bytes = 8 * mebibyte};
    programs.emplace_back(fmt::format("{}/{}", problem, solver.name),
                          Runner({command, command}, limits));
  }
  const Settings& settings = workspace.settings();
  for (const Named& name : settings.solutions) programs.push_back(workspace.program(name));
  // A package's reference is one of its solutions, and has nobody to be judged by.
  if (const auto& reference = workspace.judges().reference;
      reference && programs.size() > 1 && !settings.packaged_tests.empty())
    std::erase_if(programs, std::bind_front(&Program::is_same_as, reference->program));
  if (programs.empty() && settings.trusted)
    programs.push_back(workspace.program(*settings.trusted));
  if (programs.empty())
    fail("name a program to test, at the end of the command: `lockstep {} ... mine.cpp`",
         workspace.invocation().command);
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
  if (workspace.inputs().can_draw()) return;
  fail("{} needs inputs: give {}--input-format FILE or --gen PROGRAM",
       workspace.invocation().command, workspace.folder() ? "" : "-p NAME, -p ./DIR, ");
}

void require_writable(const fs::path& out) {
  fs::path nearest = fs::absolute(out / ".");
  for (std::error_code ignored; !fs::exists(nearest, ignored);) nearest = nearest.parent_path();
  try {
    const ScratchFolder probe(nearest);
  } catch (const Error& error) {
    fail("results cannot be saved in {}: {}", out.string(), error.what());
  }
}

Store writable_store(const Workspace& workspace, std::string_view kind) {
  require_writable(workspace.settings().out);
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
