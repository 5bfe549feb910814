// How `worst` and `suite` do against the bank.
//
//   killers_bench [only=worst|blind|kill]
#include "base/clock.hpp"
#include "bench/bank.hpp"
#include "bench/shell.hpp"
#include "builtin/problem_files.hpp"
#include "run/toolchain/command_line.hpp"

namespace lockstep::bench {
namespace {

void measure_worst(const Shell& shell, const std::vector<Bug>& bank) {
  for (const Bug& bug : bank) {
    if (bug.kind != "slow" || bug.batch == "fresh") continue;
    const auto worst = shell
                           .lockstep("worst --seed 1 --no-adversaries --no-sanitize " +
                                     shell_line({"-p", bug.problem, bug.write(shell.folder())}))
                           .at("worst");
    fmt::print("{:<34} {}{:.1f} times uniform, exponent {:.2f}: {}\n", bug.name,
               worst.at("was_stopped") ? "over " : "",
               worst.at("seconds").get<double>() / worst.at("uniform_seconds").get<double>(),
               worst.value("exponent", 0.0), worst.at("description").dump());
  }
}

/// A limit on the stack holds for a whole run, so every bug gets the smallest that any needs.
void measure_suite(const Shell& shell, const std::vector<Bug>& bank, const std::string& problem,
                   bool is_blind) {
  Words programs;
  for (const Bug& bug : bank) {
    // At -O2, these give right answers.
    if (bug.problem == problem && bug.kind != "undefined")
      programs.push_back(fs::path(bug.write(shell.folder())).filename());
  }
  const std::string common = fmt::format("-p {} --stack-limit 8MiB --no-sanitize", problem);
  shell(fmt::format("lockstep stress {} --cases 1 --shrink-time 0 {}", common,
                    shell_line(programs)));  // Compiles them.
  const Stopwatch watch;
  const auto suite =
      nlohmann::json::parse(shell(fmt::format("lockstep suite {} --json -o {} {}", common, problem,
                                              is_blind ? "" : "--kill " + shell_line(programs))))
          .at("suite");
  const double seconds = watch.elapsed().count();
  Words survivors = suite.at("survivors");
  for (const std::string& program : is_blind ? programs : Words{}) {
    const std::string verdict =
        shell(fmt::format("for test in {}/*.in; do lockstep replay {} {} --input $test > /dev/null "
                          "|| exit; done; echo survived",
                          problem, common, program));
    if (!verdict.empty()) survivors.push_back(program);
  }
  fmt::print("{} {}: {} tests in {:.0f} s reject {} of {}; survivors: {}\n",
             is_blind ? "blind" : "kill", problem, suite.at("tests").size(), seconds,
             programs.size() - survivors.size(), programs.size(), shell_line(survivors));
}

}  // namespace
}  // namespace lockstep::bench

int main(int argc, char** argv) {
  using namespace lockstep::bench;
  return run_main([&] {
    const std::string only = named_arguments(argc, argv, {"only"})["only"];
    const Shell shell;
    const auto bank = load_bank();
    if (only.empty() || only == "worst") measure_worst(shell, bank);
    for (const std::string& problem : lockstep::builtin::problem_names()) {
      if (only.empty() || only == "blind") measure_suite(shell, bank, problem, true);
      if (only.empty() || only == "kill") measure_suite(shell, bank, problem, false);
    }
  });
}
