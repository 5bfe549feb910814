// Does the gate of `lockstep bench` fire on each slow bug of the bank, and never on a program that
// is unchanged?
//
//   gate_bench [only=bank|quiet] [flags=FLAGS]
//
// `flags` are added to each `lockstep bench`.
#include "bench/bank.hpp"
#include "bench/shell.hpp"
#include "run/toolchain/command_line.hpp"

namespace lockstep::bench {
namespace {

constexpr int quiet_runs = 20;

/// The largest ratio among the regressions, in words.
std::string largest_regression(const nlohmann::json& gate) {
  std::pair<double, std::string> largest;
  for (const auto& change : gate.at("changes")) {
    if (change.at("regression") != true) continue;
    const double ratio = change.at("after").get<double>() / change.at("before").get<double>();
    largest = std::max(largest, {ratio, fmt::format("{}{:.1f} times the {} on {}",
                                                    change.at("was_stopped") == true ? "over " : "",
                                                    ratio, change.at("unit").get<std::string>(),
                                                    change.at("input").get<std::string>())});
  }
  return largest.second.empty() ? "MISSED" : largest.second;
}

void measure_bank(const Shell& shell, const std::string& flags) {
  for (const Bug& bug : load_bank()) {
    if (bug.kind != "slow") continue;
    const std::string file = fs::path(bug.write(shell.folder())).filename();
    const auto result = shell.lockstep(fmt::format(
        "bench {} {}", shell_line({"-p", bug.problem, file, "--against", bug.base}), flags));
    fmt::print("{:<34} {:<11} {}\n", bug.name, result.at("verdict").get<std::string>(),
               largest_regression(result.at("gate")));
  }
}

/// Against itself, every run has another seed. Against a saved file, the seed is the file's.
void measure_quiet(const Shell& shell, const std::string& flags) {
  const std::string program = "\"$SRC/examples/strings/solution.cpp\"";
  const std::string bench = fmt::format("bench -p \"$SRC/examples/strings\" {} {}", program, flags);
  shell.lockstep(bench + " --save saved.json");
  int against_program = 0;
  int against_file = 0;
  for (int run = 1; run <= quiet_runs; ++run) {
    const auto is_quiet = [&](const std::string& more) {
      return shell.lockstep(bench + more).at("verdict") == "ok";
    };
    against_program += is_quiet(fmt::format(" --against {} --seed {}", program, run));
    against_file += is_quiet(" --against saved.json");
    fmt::print("of {} runs, quiet in {} against the program and {} against its saved file\n", run,
               against_program, against_file);
  }
}

}  // namespace
}  // namespace lockstep::bench

int main(int argc, char** argv) {
  using namespace lockstep::bench;
  return run_main([&] {
    auto arguments = named_arguments(argc, argv, {"only", "flags"});
    const Shell shell;
    if (arguments["only"] != "quiet") measure_bank(shell, arguments["flags"]);
    if (arguments["only"] != "bank") measure_quiet(shell, arguments["flags"]);
  });
}
