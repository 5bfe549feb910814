// How the lockstep tool drives a machine. It passes `--driven MEMORY_LIMIT`. The first line of
// standard input has the flags, and the rest is the case, if they name one. The answer is a marker
// line and then fields that each read "NAME LENGTH\nBYTES\n".
#pragma once

#include "lockstep/machine/command_line.hpp"

namespace lockstep::internal::machine {

inline void print_field(const char* name, const std::string& value) {
  std::printf("%s %zu\n", name, value.size());
  std::fwrite(value.data(), 1, value.size(), stdout);
  std::putchar('\n');
}

inline void print_fields(const MachineResult& result) {
  std::puts("lockstep-machine 1");
  print_field("verdict", result.verdict);
  print_field("detail", result.detail);
  print_field("cases", std::to_string(result.totals.cases));
  print_field("operations", std::to_string(result.totals.operations));
  print_field("longest", std::to_string(result.totals.longest));
  std::string never_run;
  for (const std::string& name : result.never_run) never_run += name + '\n';
  print_field("never-run", never_run);
  if (!result.failure) return;
  print_field("case", result.operations);
  print_field("size", std::to_string(result.size));
  print_field("test", result.regression_test());
  print_field("actual", result.failure->actual);
  print_field("expected", result.failure->expected);
  print_field("place", result.failure->place);
  print_field("output", result.failure->output);
  print_field("needs-history", result.failure->needs_history ? "1" : "0");
}

inline void run_driven(const Subject& subject, std::string_view memory_limit) {
  const std::string request = read_all("-");
  const std::size_t end = std::min(request.find('\n'), request.size());
  auto words = split(std::string_view(request).substr(0, end), " ");
  const bool is_replay = std::find(words.begin(), words.end(), "--input") != words.end();
  words.insert(words.end(), {"--memory-limit", memory_limit});
  MachineResult result;
  try {
    result =
        CommandLine(words).run(subject, [&](const std::string&) { return request.substr(end); });
  } catch (const IllegalCase& error) {
    result.verdict = is_replay ? "illegal" : "error";
    result.detail = (is_replay ? "" : "a regression test: ") + std::string(error.what());
  } catch (const std::exception& error) {
    result.verdict = "error";
    result.detail = error.what();
  }
  print_fields(result);
  std::fflush(stdout);
}

}  // namespace lockstep::internal::machine
