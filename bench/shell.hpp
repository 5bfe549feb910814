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
  /// `time` is for each script.
  explicit Shell(Seconds time = Budget::tool_time) : time_(time) {}

  const fs::path& folder() const { return folder_.path(); }

  /// Throws unless the exit code is 0, or 1 for a finding.
  std::string operator()(const std::string& script) const {
    const Launch launch{.command = {"bash", "-c", "PATH=$BUILD/bin:$PATH\n" + script},
                        .environment = {"LC_ALL=C.UTF-8", std::string("SRC=") + LOCKSTEP_SOURCE_DIR,
                                        std::string("BUILD=") + LOCKSTEP_BINARY_DIR},
                        .folder = folder()};
    const Run run =
        Runner(launch, {time_, 8192 * mebibyte, 64 * mebibyte, 2048 * mebibyte}).run({});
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
  Seconds time_;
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
