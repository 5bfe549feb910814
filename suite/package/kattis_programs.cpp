// Validators and submissions, as a Kattis package holds them.
#include "gen/validator/validator.hpp"
#include "suite/package/checkers.hpp"
#include "suite/package/kattis.hpp"

namespace lockstep {
namespace {

/// Kattis runs every validator on every test.
constexpr std::string_view subtask_gate = R"(
#include <cstdlib>
#include <cstring>

// These rules are for one subtask's tests alone.
__attribute__((constructor)) static void accept_other_subtasks(int argc, char** argv) {{
  if (argc < 2 || std::strcmp(argv[1], "{}") != 0) std::exit(42);
}}
)";

/// A folder whose `build` script builds its programs, and whose `run` script has a function for
/// each of them.
class ScriptedFolder {
 public:
  void add(const std::string& role, const Portable& program, const Words& arguments = {}) {
    for (const auto& [name, text] : program.files) all_.add(name, text);
    std::string start = fmt::format("python3 \"$here\"/{}", program.sources[0]);
    if (program.is_native()) {
      build_ += fmt::format("{} -O2 -DONLINE_JUDGE -o {} {} -lm -pthread\n",
                            program.language == "c" ? "cc" : "c++ -std=gnu++20", role,
                            shell_line(program.sources));
      start = "\"$here\"/" + role;
    }
    functions_ += fmt::format("{}() {{ {} {}{}\"$@\"; }}\n", role, start, shell_line(arguments),
                              arguments.empty() ? "" : " ");
  }

  void add(const std::string& role, const Source& source, const Package& package) {
    const Portable program = portable(source, role, package.languages);
    if (!program.is_native() && program.language != "python") {
      fail("the {} {} needs a script around it, and scripts can count only on C, C++ and Python",
           role, source.name);
    }
    add(role, program, source.arguments);
  }

  void write(const PackageFolder& folder, const fs::path& home, std::string_view script) const {
    for (const auto& [name, text] : all_.files) folder.write(home / name, text);
    folder.write_script(home / "build", "#!/bin/sh\nset -e\ncd \"$(dirname \"$0\")\"\n" + build_);
    folder.write_script(home / "run", fmt::format("#!/bin/sh\nhere=$(dirname \"$0\")\n{}\n{}",
                                                  functions_, script));
  }

 private:
  Portable all_;
  std::string build_;
  std::string functions_;
};

/// For a helper that follows Kattis's conventions. `call` is how a script passes on its arguments.
void write_kattis_helper(const Package& package, const Source& source, const std::string& role,
                         std::string_view call, const PackageFolder& folder, const fs::path& home) {
  using enum Language::Family;
  if (source.language.name == scripted_language) {
    create_folder(folder.root() / home);
    fs::copy(source.path.parent_path(), folder.root() / home, fs::copy_options::recursive);
    fs::remove(folder.root() / home / source.path.filename());
  } else if (source.language.family == native || source.language.family == python ||
             !source.arguments.empty()) {
    ScriptedFolder scripted;
    scripted.add(role, source, package);
    scripted.write(folder, home, fmt::format("{}{}\n", role, call));
  } else {
    for (const auto& [name, text] : portable(source, role, package.languages).files)
      folder.write(home / name, text);
  }
}

/// Nothing if the default output validator cannot do it.
std::optional<Words> default_flags(const Comparison& comparison) {
  Words flags = comparison.ignores_case ? Words{} : Words{"case_sensitive"};
  if (comparison.mode == Comparison::Mode::exact) return flags + Words{"space_change_sensitive"};
  if (comparison.mode != Comparison::Mode::tokens) return std::nullopt;
  if (!comparison.tolerance) return flags;
  return flags + Words{"float_tolerance", fmt::to_string(*comparison.tolerance)};
}

void write_testlib_judges(const Package& package, const PackageFolder& folder,
                          const fs::path& home) {
  ScriptedFolder scripted;
  std::string script(package_template("scores.sh.in"));
  if (package.interactor) {
    scripted.add("interactor", *package.interactor, package);
    script += package_template("interact.sh.in");
  } else {
    script += "cat > \"$feedback/output\"\n";
  }
  if (package.checker) {
    scripted.add("checker", *package.checker, package);
    script += package_template("check.sh.in");
  }
  scripted.write(folder, home, script + "exit 42\n");
}

}  // namespace

std::string subtask_flag(const std::string& subtask) { return "subtask-" + subtask; }

std::string kattis_validator(const gen::Format& format, const std::string& subtask) {
  return gen::validator_source(format) +
         (subtask.empty() ? "" : fmt::format(subtask_gate, subtask_flag(subtask)));
}

void write_input_validators(const Package& package, const PackageFolder& folder) {
  const fs::path home = "input_validators";
  folder.write(home / "format.cpp", kattis_validator(*package.format));
  for (const TestGroup& group : package.groups) {
    if (!group.name.empty()) {
      folder.write(home / (subtask_flag(group.name) + ".cpp"),
                   kattis_validator(*group.format, group.name));
    }
  }
  int count = 0;
  for (const Source& source : package.validators) {
    const fs::path own = home / (++count == 1 ? "rules" : fmt::format("rules{}", count));
    if (package.conventions == Conventions::kattis) {
      write_kattis_helper(package, source, "validator", "", folder, own);
      continue;
    }
    ScriptedFolder scripted;
    scripted.add("validator", source, package);
    scripted.write(folder, own, "validator && exit 42\nexit 43\n");
  }
}

OutputValidator write_output_validator(const Package& package, const PackageFolder& folder,
                                       const fs::path& home) {
  if (!package.checker && !package.interactor) {
    if (auto flags = default_flags(package.comparison)) return {.flags = std::move(*flags)};
    ScriptedFolder scripted;
    scripted.add("checker", comparer(package.comparison, Conventions::kattis));
    scripted.write(folder, home, "checker \"$@\"\n");
  } else if (package.conventions == Conventions::testlib) {
    write_testlib_judges(package, folder, home);
  } else if (package.interactor) {
    write_kattis_helper(package, *package.interactor, "interactor", " \"$@\"", folder, home);
  } else {
    write_kattis_helper(package, *package.checker, "checker", " \"$@\"", folder, home);
  }
  return {.is_custom = true, .flags = package.checker_flags};
}

std::optional<ShippedSubmission> write_submission(const Package& package, const Source& source,
                                                  const fs::path& kind, PackageFolder& folder) {
  Portable program;
  try {
    program = portable(source, "main", package.languages);
    if (!source.arguments.empty()) fail("a judge would not give it its arguments");
  } catch (const Error& cause) {
    folder.warn(fmt::format("{} is not in the package: {}", source.name, cause.what()));
    return std::nullopt;
  }
  const fs::path home = "submissions";
  const bool is_folder = program.files.size() > 1 || program.language == "java";
  const std::string extension = is_folder ? "" : fs::path(program.sources[0]).extension();
  std::string stem = source.path.stem();
  // In a package that was read, such a program goes by its folder.
  if (stem == "Main" && is_folder) stem = fs::absolute(source.path).parent_path().filename();
  stem = portable_name(stem);
  ShippedSubmission shipped{kind / (stem + extension)};
  for (int copy = 2; fs::exists(folder.root() / home / shipped.path); ++copy)
    shipped.path = kind / fmt::format("{}-{}{}", stem, copy, extension);
  for (const auto& [name, text] : program.files)
    folder.write(home / (is_folder ? shipped.path / name : shipped.path), text);
  if (is_folder && program.language == "python") shipped.entry_point = program.sources[0];
  return shipped;
}

}  // namespace lockstep
