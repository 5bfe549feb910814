// The commands that put programs to the test.
#include "builtin/problem_files.hpp"
#include "builtin/solver_table.hpp"
#include "cli/commands.hpp"
#include "cli/given_inputs.hpp"
#include "cli/publisher.hpp"
#include "cli/units.hpp"
#include "fuzz/stress/stress.hpp"

namespace lockstep::cli {
namespace {

constexpr Seconds usual_search_time{30};

Seconds search_time(const Settings& settings) {
  return settings.search_time.value_or(settings.cases ? forever : usual_search_time);
}

std::vector<Program> named_programs(Workspace& workspace) {
  std::vector<Program> programs;
  for (const std::string& name : workspace.invocation().programs)
    programs.push_back(workspace.program({name}));
  return programs;
}

/// Built-in solvers run as `lockstep solve`, so that a crash or a hang is a verdict like any other.
std::vector<Program> own_programs(Workspace& workspace) {
  std::vector<Program> programs;
  const std::string& problem = workspace.problem().name;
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
                          Subject({command, command}, limits));
  }
  const Settings& settings = workspace.settings();
  for (const Named& name : settings.solutions) programs.push_back(workspace.program(name));
  if (programs.empty() && settings.trusted)
    programs.push_back(workspace.program(*settings.trusted));
  if (programs.empty())
    fail("name a program to test, at the end of the command: `lockstep stress ... mine.cpp`");
  return programs;
}

/// No program is its own judge.
Problem problem_for(const Workspace& workspace, const Program& program) {
  Problem problem = workspace.problem();
  if (!problem.trusted) return problem;
  std::error_code not_files;
  if (fs::equivalent(problem.trusted->source().path, program.source().path, not_files)) {
    problem.trusted.reset();
  } else if (workspace.is_built_in() && problem.trusted->name() == program.name()) {
    problem.trusted = problem.yardstick;
  }
  return problem;
}

/// Puts each program through `test`, and hands the outcomes to the publisher.
void examine(Workspace& workspace, const std::vector<Program>& programs, Publisher& publisher,
             const std::function<report::Entry(Investigation, const Program&)>& test) {
  catch_interrupts();
  with_broken_helpers_saved(workspace, [&] {
    workspace.prepare(programs);
    const Store store(workspace.folder_for("findings"));
    for (const Program& program : programs) {
      const Problem problem = problem_for(workspace, program);
      Judge judge(problem);
      publisher.add(workspace, test({judge, workspace.terminal(), &store, workspace.seed(),
                                     workspace.workers(), workspace.settings().shrink_time},
                                    program));
      if (interrupted()) break;
    }
    return nothing_found;
  });
}

void stress_one_problem(Workspace& workspace, Publisher& publisher) {
  const Settings& settings = workspace.settings();
  const Problem& problem = workspace.problem();
  if (!problem.format && !problem.generator) {
    fail("stress needs inputs: give -p NAME, -p ./DIR, --input-format FILE or --gen PROGRAM");
  }
  const bool tests_own = workspace.invocation().programs.empty();
  const auto programs = tests_own ? own_programs(workspace) : named_programs(workspace);
  StressOptions options{search_time(settings), settings.cases,
                        settings.shard,        settings.with_stored_recipes,
                        settings.skipped,      settings.find_unreached || !settings.html.empty()};
  try {
    for (const std::string& stage : settings.skipped) parse_choice(stage, stage_names(problem));
  } catch (const Error& cause) {
    fail("--skip: {}", cause.what());
  }
  if (tests_own && workspace.is_built_in()) options.time /= static_cast<double>(programs.size());
  examine(workspace, programs, publisher,
          [&](const Investigation& investigation, const Program& program) {
            return report::Entry{stress(investigation, program, options)};
          });
}

/// The shape of every command that tests the programs that it is given.
ExitCode examine_named(
    const Invocation& invocation,
    const std::function<report::Entry(Workspace&, Investigation, const Program&)>& test) {
  Workspace workspace(invocation);
  if (invocation.command != "replay") workspace.format();
  Publisher publisher(workspace);
  examine(workspace, named_programs(workspace), publisher,
          [&](const Investigation& investigation, const Program& program) {
            return test(workspace, investigation, program);
          });
  return publisher.finish();
}

}  // namespace

ExitCode with_broken_helpers_saved(Workspace& workspace, const std::function<ExitCode()>& job) {
  try {
    return job();
  } catch (const BrokenHelper& error) {
    if (error.input().empty()) throw;
    const fs::path path =
        Store(workspace.folder_for("errors")).save("input", {.text = error.input()});
    fail("{}\n  input: {}", error.what(), path.string());
  }
}

ExitCode run_stress(const Invocation& invocation) {
  if (!invocation.all) {
    Workspace workspace(invocation);
    Publisher publisher(workspace);
    stress_one_problem(workspace, publisher);
    return publisher.finish();
  }
  if (!invocation.programs.empty() || !invocation.problem.empty()) {
    fail("--all tests the built-in problems' own solvers, so it takes no program and no -p");
  }
  std::optional<Publisher> publisher;
  Invocation one = invocation;
  for (const std::string& name : builtin::problem_names()) {
    one.problem = name;
    Workspace workspace(one);
    one.flags["seed"] = {std::to_string(workspace.seed())};
    if (!publisher) publisher.emplace(workspace);
    if (!interrupted()) stress_one_problem(workspace, *publisher);
  }
  return publisher->finish();
}

ExitCode run_fuzz(const Invocation& invocation) {
  return examine_named(
      invocation, [](Workspace& workspace, Investigation investigation, const Program& program) {
        const Settings& settings = workspace.settings();
        const fs::path corpus = workspace.folder_for("corpus") / file_label(program);
        investigation.seed = derive_seed(investigation.seed, settings.shard.index);
        return report::Entry{.outcome = campaign(investigation, program, corpus,
                                                 search_time(settings), settings.cases),
                             .corpus = corpus};
      });
}

ExitCode run_shrink(const Invocation& invocation) {
  const GivenInputs inputs(invocation.inputs);
  return examine_named(invocation, [&](Workspace& workspace, const Investigation& investigation,
                                       const Program& program) {
    return report::Entry{replay(investigation, program, inputs.as_tests(workspace.problem()))};
  });
}

ExitCode run_replay(const Invocation& invocation) {
  const GivenInputs inputs(invocation.inputs);
  return examine_named(
      invocation, [&](Workspace& workspace, Investigation investigation, const Program& program) {
        investigation.store = nullptr;
        investigation.shrink_time = {};
        report::Entry entry{replay(investigation, program, inputs.as_tests(workspace.problem()))};
        for (Finding& finding : entry.outcome.findings) finding.saved = finding.test.origin;
        return entry;
      });
}

ExitCode run_worst(const Invocation& invocation) {
  return examine_named(invocation, [](Workspace& workspace, Investigation investigation,
                                      const Program& program) {
    const Settings& settings = workspace.settings();
    program.subject(Build::traced);  // Compiling is not part of the search.
    const Stopwatch watch;
    report::Entry entry{{program}};
    WorstCase& worst = entry.worst.emplace(find_worst(
        investigation.judge, program,
        {investigation.seed, investigation.workers, std::min(search_time(settings), Seconds(1e6)),
         settings.cases, settings.with_stored_recipes},
        entry.outcome.tally, investigation.progress));
    entry.outcome.search_time = watch.elapsed();
    entry.worst_input =
        Store(workspace.folder_for("worst")).save(file_label(program), {.text = worst.test.text});
    write_file(fs::path(entry.worst_input).replace_extension(".toml"),
               gen::to_toml(*worst.test.recipe));
    // What breaks a limit is wanted at full size.
    if (worst.suspect && worst.suspect->judgement.verdict != Verdict::wrong_answer)
      investigation.shrink_time = {};
    if (worst.suspect) investigation.pursue(*std::exchange(worst.suspect, {}), entry.outcome);
    return entry;
  });
}

}  // namespace lockstep::cli
