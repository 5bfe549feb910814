#include "run/toolchain/toolchain.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "run/toolchain/attempts.hpp"
#include "run/toolchain/dependencies.hpp"
#include "run/toolchain/java.hpp"

namespace lockstep {
namespace {

using Family = Language::Family;

constexpr const char* rule_file = "dependencies.d";

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

Words expand(Words command, const Source& source, const fs::path& file, const fs::path& folder,
             const Limits& limits) {
  constexpr std::size_t largest_java_stack = 1024;
  const std::map<std::string, std::string> values = {
      {"{binary}", folder / "program"},
      {"{dependencies}", folder / rule_file},
      {"{folder}", folder},
      {"{memory}", std::to_string(std::max<std::size_t>(8, limits.memory_bytes / mebibyte))},
      {"{stack}", std::to_string(std::clamp<std::size_t>(limits.stack_bytes / mebibyte, 1,
                                                         largest_java_stack))}};
  for (std::string& word : command) {
    for (const auto& [name, value] : values) replace_all(word, name, value);
    replace_all(word, "{source}", file.string());
  }
  command[0] = require_executable(command[0], "for " + source.name);
  return command;
}

bool is_java(const Language& language) {
  return language.family == Family::java && language.name == "java";
}

/// Where javac looks for the classes that a source uses.
Paths java_roots(const fs::path& source) { return {source.parent_path(), fs::current_path()}; }

/// What a copy of the source must be called, if its compiler refuses its own name.
std::optional<std::string> name_of_copy(const Language& language, const fs::path& source,
                                        std::string_view text) {
  if (is_java(language)) return java_names(text).file;
  if (language.name != "go" && language.name != "kotlin") return std::nullopt;
  // Both heed the extension's case, and go leaves out _a.go and a_test.go.
  const std::string stem = source.stem();
  const bool is_plain = std::ranges::count(language.extensions, source.extension().string()) > 0 &&
                        std::isalnum(static_cast<unsigned char>(stem[0])) &&
                        !stem.ends_with("_test");
  return is_plain ? std::nullopt : std::optional("main" + language.extensions[0]);
}

/// The files that the compiler read to fill `folder`, if that can be told.
std::optional<Paths> files_read(Family family, const fs::path& source, const fs::path& folder) {
  if (fs::exists(folder / rule_file)) return read_make_rule(folder / rule_file);
  if (family == Family::other) return std::nullopt;
  // javac writes a class for each source that it reads, and finds each by its class's name.
  Paths read;
  for (const fs::path& product : files_under(folder)) {
    if (product.extension() != ".class") continue;
    for (const fs::path& root : java_roots(source))
      read.push_back((root / product.lexically_relative(folder)).replace_extension(".java"));
  }
  // The source's own classes are covered by its text.
  std::erase_if(read, [](const fs::path& file) { return !fs::exists(file); });
  return read;
}

}  // namespace

Source Toolchain::with_library(Source source) {
  if (headers_.empty() || !(mentions(source, "lockstep/") || is_machine(source))) return source;
  Words key = {"library"};
  for (const auto& [name, content] : headers_) key.push_back(name + hex_digest(content));
  const fs::path entry = cache_.find_or_make(key, [&](const fs::path& folder) {
    for (const auto& [name, content] : headers_)
      write_file(folder / library_folder / name, content);
    return Paths{};
  });
  source.language.compile.push_back("-isystem" + (entry / library_folder).string());
  return source;
}

Launch Toolchain::build(const Source& source, const Limits& limits, Build build) {
  const Language& language = source.language;
  if (source.path.empty()) return {.command = source.arguments};
  if (language.family == Family::native) return native_.build(with_library(source), build);

  const std::string text = read_file(source.path);
  const fs::path path = fs::absolute(source.path).lexically_normal();
  const auto make = [&](const fs::path& folder) {
    const auto copy = name_of_copy(language, path, text);
    const fs::path file = copy ? folder / *copy : path;
    if (copy) write_file(file, text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    Words command = expand(language.compile, source, file, folder, limits);
    if (is_java(language)) {
      const Paths roots = java_roots(path);
      command = command +
                Words{"-cp", folder, "-sourcepath", roots[0].string() + ":" + roots[1].string()};
    }
    std::vector<Words> commands;
    for (const Words& dialect : language.dialects) commands.push_back(command + dialect);
    if (std::optional<Run> failure = try_in_turn(commands, file, stop_)) {
      replace_all(failure->errors, file.string(), source.path.string());
      fail_to_compile(source, *failure);
    }
    return files_read(language.family, path, folder);
  };
  fs::path folder;
  if (!language.compile.empty()) {
    const fs::path compiler = require_executable(language.compile[0], "for " + source.name);
    folder = cache_.find_or_make(
        language.compile + Words{fingerprint(compiler), path.filename(), hex_digest(text)}, make,
        path);
  }

  Launch launch{.command = expand(language.run, source, path, folder, limits)};
  if (is_java(language)) launch.command.push_back(java_names(text).main_class);
  launch.command = launch.command + source.arguments;
  if (language.family == Family::python) {
    launch.environment = {"PYTHONDONTWRITEBYTECODE=1", "PYTHONUNBUFFERED="};
    if (build == Build::recorded)
      launch.command.insert(launch.command.begin() + 1, runtime_folder(cache_) / "record_draws.py");
    launch.server_command = launch.command;
    launch.server_command.insert(launch.server_command.begin() + 1,
                                 runtime_folder(cache_) / "fork_server.py");
  }
  return launch;
}

}  // namespace lockstep
