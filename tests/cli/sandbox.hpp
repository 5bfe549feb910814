// Runs the built tool as a user would, in a folder of its own.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "run/process/runner.hpp"
#include "run/toolchain/command_line.hpp"

namespace lockstep::test {

using ::testing::HasSubstr;
using ::testing::Not;

inline const fs::path source_dir = LOCKSTEP_SOURCE_DIR;

struct Result {
  int code = 0;
  std::string out;
  std::string err;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
  nlohmann::json program() const { return json().at("programs").at(0); }
  nlohmann::json finding() const { return program().at("findings").at(0); }
};

/// Starts as a problem folder: print the sum of a short list.
class Sandbox : public ::testing::Test {
 protected:
  Sandbox() {
    write("problem.toml", "version = 1\nref = 'brute.c'\nmutants = 0\n");
    write("input.fmt", "n:[1, 50]\na:list(n, [0, 100])\n");
    write("brute.c", summing_c(""));
    write("right.c", summing_c(""));
  }

  /// A right solution in C, with `fault` run just before it prints `sum`.
  static std::string summing_c(const std::string& fault) {
    return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n"
           "int a[50];\nint main(void) {\n  int n, sum = 0;\n  if (scanf(\"%d\", &n) != 1) return "
           "9;\n"
           "  for (int i = 0; i < n && scanf(\"%d\", a + i) == 1; ++i) sum += a[i];\n  " +
           fault + "\n  printf(\"%d\\n\", sum);\n}\n";
  }

  fs::path path(const fs::path& name) const { return folder_.path() / name; }
  void write(const fs::path& name, std::string_view text) const { write_file(path(name), text); }
  std::string read(const fs::path& name) const { return read_file(path(name)); }

  /// A bash script, with `lockstep` in its PATH and the checkout in $SRC.
  Result sh(const std::string& script, std::string_view input = {}) const {
    const auto run =
        run_tool({"env", "-C", folder_.path(), std::string("SRC=") + LOCKSTEP_SOURCE_DIR,
                  "XDG_CONFIG_HOME=/nonexistent", std::string("BUILD=") + LOCKSTEP_BINARY_DIR,
                  fmt::format("LOCKSTEP_CACHE={}/test-cache", LOCKSTEP_BINARY_DIR), "bash", "-c",
                  "PATH=$BUILD/bin:$PATH\n" + script},
                 {}, input);
    return {run.end == lockstep::Run::End::exited ? run.code : -1, run.output, run.errors};
  }

  /// A short, seeded `stress` with JSON.
  Result stress(const std::string& arguments) const {
    return sh("lockstep stress --json --seed 1 --cases 150 " + arguments);
  }

  /// The counterexample of a run with JSON.
  std::string counterexample(const Result& result) const {
    return read(result.finding().at("input").get<std::string>());
  }

 private:
  ScratchFolder folder_;
};

}  // namespace lockstep::test

/// Shows all that the tool said if the exit code is another.
#define ASSERT_EXIT_CODE(result, expected) \
  ASSERT_EQ((result).code, expected) << (result).out << (result).err
