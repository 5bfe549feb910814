// For the benchmarks that measure whole processes, as a user would run them.
#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "run/process/runner.hpp"

namespace lockstep::bench {

/// Runs bash in a scratch folder, with `lockstep` in its PATH and the checkout in $SRC.
class Shell {
 public:
  const fs::path& folder() const { return folder_.path(); }

  /// Throws unless the exit code is 0, or 1 for a finding.
  std::string operator()(const std::string& script) const {
    const Run run = run_tool({"env", "-C", folder(), std::string("SRC=") + LOCKSTEP_SOURCE_DIR,
                              std::string("BUILD=") + LOCKSTEP_BINARY_DIR, "bash", "-c",
                              "PATH=$BUILD/bin:$PATH\n" + script});
    if (run.end != Run::End::exited || run.code > 1)
      fail("`{}` {}: {}", script, run.ending(), run.errors);
    return run.output;
  }

  /// The JSON of the first program, from a run that knows of no earlier finding.
  nlohmann::json lockstep(const std::string& arguments, const std::string& prefix = "") const {
    return nlohmann::json::parse((*this)(fmt::format("rm -rf lockstep-out; {} lockstep {} --json",
                                                     prefix, arguments)))
        .at("programs")
        .at(0);
  }

 private:
  ScratchFolder folder_;
};

/// 0 for none.
inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

/// Arguments of the form NAME=VALUE.
inline std::map<std::string, std::string> named_arguments(int argc, char** argv,
                                                          const std::vector<std::string>& names) {
  std::map<std::string, std::string> values;
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
    const std::string name = word.substr(0, word.find('='));
    if (name == word || std::ranges::count(names, name) == 0)
      fail("the arguments are NAME=VALUE, for {}", fmt::join(names, ", "));
    values[name] = word.substr(name.size() + 1);
  }
  return values;
}

/// The body of a main that reports errors.
inline int run_main(const std::function<void()>& body) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  try {
    body();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
  }
}

}  // namespace lockstep::bench
