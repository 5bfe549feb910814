#include "cli/command.hpp"

namespace lockstep::cli {

/// Each is defined in the file of its command.
using Maker = Command();
Maker stress_command, fuzz_command, shrink_command, replay_command, worst_command, bench_command,
    suite_command, verify_command, gen_command, validate_command, solve_command, bundle_command,
    init_command, list_command;

}  // namespace lockstep::cli

int main(int argc, char** argv) {
  using namespace lockstep::cli;
  return run_command_line(
      {stress_command(), fuzz_command(), shrink_command(), replay_command(), worst_command(),
       bench_command(), suite_command(), verify_command(), gen_command(), validate_command(),
       solve_command(), bundle_command(), init_command(), list_command()},
      {argv + 1, argv + argc});
}
