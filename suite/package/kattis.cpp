// The legacy version of the package format, which is the one that verifyproblem accepts.
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "base/text.hpp"
#include "gen/validator/validator.hpp"
#include "suite/package/layouts.hpp"

namespace lockstep {
namespace {

/// Each turns testlib's conventions into Kattis's, around a shell function `helper`.
constexpr std::string_view checker_adapter = R"(cat > "$3/output"
helper "$1" "$3/output" "$2" 2> "$3/judgemessage.txt"
case $? in 0) exit 42 ;; 1 | 2 | 4 | 7 | 8) exit 43 ;; *) exit 1 ;; esac
)";
constexpr std::string_view validator_adapter = "helper && exit 42\nexit 43\n";

/// Kattis runs every validator on every test, and tells them the subtask by a flag.
constexpr std::string_view subtask_gate = R"(
#include <cstdlib>
#include <cstring>

// These rules are for one subtask's tests alone.
__attribute__((constructor)) static void accept_other_subtasks(int argc, char** argv) {{
  if (argc < 2 || std::strcmp(argv[1], "subtask-{}") != 0) std::exit(42);
}}
)";

void write_helper(const HelperSource& helper, const fs::path& home, std::string_view adapter,
                  const PackageFolder& folder) {
  const bool is_python = helper.files[0].name.ends_with(".py");
  // Under a fixed name, so that no user's text gets into a script.
  folder.write(home / (is_python ? "main.py" : "main.cpp"), helper.files[0].text);
  for (const SourceFile& file : std::span(helper.files).subspan(1))
    folder.write(home / file.name, file.text);
  folder.write_script(
      home / "build",
      is_python ? "#!/bin/sh\n"
                : "#!/bin/sh\ncd \"$(dirname \"$0\")\" && g++ -O2 -std=gnu++20 -o main main.cpp\n");
  folder.write_script(home / "run",
                      fmt::format("#!/bin/sh\nhelper() {{ {} \"$@\"; }}\n{}",
                                  is_python ? R"sh(python3 "$(dirname "$0")/main.py")sh"
                                            : R"sh("$(dirname "$0")/main")sh",
                                  helper.follows_kattis ? "helper \"$@\"\n" : adapter));
}

std::string tex_text(std::string_view text) {
  std::string safe;
  for (const char c : printable(text)) {
    const bool is_special = std::string_view("\\{}$&#^_%~\n").find(c) != std::string_view::npos;
    safe += is_special ? fmt::format("\\symbol{{{}}}", int{c}) : std::string(1, c);
  }
  return safe;
}

/// A name such as `yes` or `12` must stay a string.
YAML::Node yaml_text(const std::string& text) {
  YAML::Node node(printable(text));
  node.SetTag("tag:yaml.org,2002:str");
  return node;
}

YAML::Node problem_settings(const Package& package, std::uintmax_t longest_answer_bytes) {
  YAML::Node problem;
  problem["name"] = yaml_text(package.name);
  problem["type"] = package.has_subtasks() ? "scoring" : "pass-fail";
  problem["validation"] = package.checker ? "custom" : "default";
  if (!package.checker) {
    problem["validator_flags"] = fmt::format(
        "case_sensitive{}{}", package.is_exact ? " space_change_sensitive" : "",
        package.tolerance ? fmt::format(" float_tolerance {}", *package.tolerance) : "");
  }
  problem["limits"]["memory"] = package.memory_mebibytes;
  problem["limits"]["output"] = 8 + (2 * longest_answer_bytes >> 20);
  return problem;
}

YAML::Node scoring(std::string_view on_reject, std::string_view grader_flags, int points) {
  YAML::Node node;
  node["on_reject"] = std::string(on_reject);
  node["grader_flags"] = std::string(grader_flags);
  node["range"] = fmt::format("0 {}", points);
  return node;
}

void write_subtasks(const Package& package, const PackageFolder& folder) {
  int total = 0;
  for (const TestGroup& group : package.groups) {
    YAML::Node settings = scoring("break", "min", group.points);
    settings["accept_score"] = group.points;
    settings["input_validator_flags"] = "subtask-" + group.name;
    folder.write_yaml(fs::path("data/secret") / group.name / "testdata.yaml", settings);
    folder.write(fmt::format("input_validators/subtask-{}.cpp", group.name),
                 gen::validator_source(*group.format) + fmt::format(subtask_gate, group.name));
    total += group.points;
  }
  folder.write_yaml("data/testdata.yaml", scoring("continue", "ignore_sample", total));
  folder.write_yaml("data/secret/testdata.yaml",
                    scoring("continue", "first_error accept_if_any_accepted", total));
  if (package.samples.empty()) return;
  YAML::Node samples = scoring("continue", "first_error", 0);
  samples["accept_score"] = 0;
  folder.write_yaml("data/sample/testdata.yaml", samples);
}

}  // namespace

void write_kattis(const Package& package, PackageFolder& folder) {
  for (const PackagedTest& test : package.samples) folder.place(test, "", "data/sample", ".ans");
  std::uintmax_t longest_answer_bytes = 0;
  for (const TestGroup& group : package.groups) {
    for (const PackagedTest& test : group.tests) {
      longest_answer_bytes = std::max(longest_answer_bytes, fs::file_size(test.answer));
      folder.place(test, group.name, fs::path("data/secret") / group.name, ".ans");
    }
  }
  if (package.has_subtasks()) write_subtasks(package, folder);
  folder.write_yaml("problem.yaml", problem_settings(package, longest_answer_bytes));
  folder.write(
      "problem_statement/problem.en.tex",
      package.statement.value_or(fmt::format(
          "\\problemname{{{}}}\n\n% A statement.tex in the problem's folder replaces this file.\n",
          tex_text(package.name))));
  folder.write("input_validators/format.cpp", gen::validator_source(*package.format));
  if (package.validator)
    write_helper(*package.validator, "input_validators/rules", validator_adapter, folder);
  if (package.checker)
    write_helper(*package.checker, "output_validators/checker", checker_adapter, folder);
  for (const auto& [expectation, file] : package.submissions) {
    const bool lacks_shebang = file.name.ends_with(".py") && !file.text.starts_with("#!");
    folder.write(fs::path("submissions") / expectation / file.name,
                 (lacks_shebang ? "#!/usr/bin/env python3\n" : "") + file.text);
  }
}

}  // namespace lockstep
