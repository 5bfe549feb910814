#include "run/toolchain/language.hpp"

#include <algorithm>
#include <span>

#include "base/error.hpp"
#include "base/text.hpp"
#include "run/process/runner.hpp"
#include "run/toolchain/missing_program.hpp"

namespace lockstep {
namespace {

using Family = Language::Family;

constexpr double python_allowance = 25;
constexpr double jit_allowance = 6;
constexpr double java_allowance = 3;

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool names_python(const std::string& command) {
  const std::string name = fs::path(command).filename();
  return name.starts_with("python") || name.starts_with("pypy");
}

/// For a command that is not in the table, judged by its interpreter.
double guess_allowance(std::string_view command) {
  const auto names = [&](std::string_view word) { return command.find(word) != std::string::npos; };
  if (names("python") || names("ruby") || names("perl")) return python_allowance;
  if (names("pypy") || names("node")) return jit_allowance;
  return names("java") || names("kotlin") ? java_allowance : 1;
}

std::string first_line_if_shebang(const fs::path& path) {
  std::string line(256, '\0');
  if (std::FILE* const file = std::fopen(path.c_str(), "rbe")) {
    line.resize(std::fread(line.data(), 1, line.size(), file));
    std::fclose(file);
  }
  return line.starts_with("#!") ? line.substr(0, line.find('\n')) : "";
}

Source command(const std::string& name, Words words, std::string_view description) {
  return {.name = name,
          .language = {.name = "command", .run = {}, .allowance = guess_allowance(description)},
          .arguments = std::move(words)};
}

Source from_file(const std::string& name, const fs::path& path, Words arguments,
                 const std::vector<Language>& table) {
  const std::string shebang = first_line_if_shebang(path);
  if (const Language* const language = language_of(path, table)) {
    const bool wants_pypy =
        language->family == Family::python && shebang.find("pypy") != std::string::npos;
    return {name, path, wants_pypy ? python_language("pypy3") : *language, std::move(arguments)};
  }
  Words known;
  for (const Language& language : table) known = known + language.extensions;
  if (!find_executable(fs::absolute(path))) {
    fail("cannot run {}: it is not executable, and its extension is none of {}", name,
         fmt::join(known, " "));
  }
  if (const auto interpreter = missing_interpreter(shebang)) {
    fail("cannot run {}: its first line names `{}`, and there is no such command{}", name,
         printable(*interpreter), shebang.ends_with('\r') ? "; save it with LF line ends" : "");
  }
  return command(name, Words{fs::absolute(path)} + arguments, shebang);
}

/// A word may be a file's name or mere text, so it stays as it is, and the file comes along. Only a
/// path that leads out of `home` has to change.
std::vector<fs::path> anchor_paths(std::span<std::string> words, const fs::path& home) {
  std::vector<fs::path> mentioned;
  for (std::string& word : words) {
    const fs::path path = fs::path(word).lexically_normal();
    std::error_code ignored;
    if (word.empty() || path.is_absolute() || !fs::exists(home / path, ignored)) continue;
    if (word.find("..") != std::string::npos || path == ".") {
      word = fs::absolute(home / word);
    } else {
      mentioned.push_back(fs::absolute(home / *path.begin()));
    }
  }
  return mentioned;
}

/// Moves the sources and libraries that follow a C or C++ source from its arguments to its parts.
Source with_parts(Source source, const fs::path& home, const std::vector<Language>& table) {
  if (source.language.family != Family::native) return source;
  Words& words = source.arguments;
  for (; !words.empty(); words.erase(words.begin())) {
    const fs::path file = home / words[0];
    const Language* const language = language_of(file, table);
    if (!is_compiled(file) && (language == nullptr || language->family != Family::native)) break;
    if (!is_file(file)) fail("cannot build {}: there is no file {}", source.name, words[0]);
    source.parts.push_back(file);
  }
  return source;
}

Source from_words(const std::string& text, const Words& words, const fs::path& home,
                  const std::vector<Language>& table) {
  const fs::path first = home / words[0];
  if (names_python(words[0]) && words.size() > 1 && is_file(home / words[1])) {
    return {text,
            home / words[1],
            python_language(is_file(first) ? fs::absolute(first).string() : words[0]),
            {words.begin() + 2, words.end()}};
  }
  const Words arguments(words.begin() + 1, words.end());
  if (is_file(first)) return with_parts(from_file(text, first, arguments, table), home, table);
  const auto executable = find_executable(words[0]);
  if (!executable) fail("cannot run {}: there is no such file or command", text);
  return command(text, Words{*executable} + arguments, text);
}

Source from_shell_line(const std::string& text, const fs::path& home) {
  const auto parse = [](const std::string& line) { return run_tool({"/bin/sh", "-nc", line}); };
  // Further arguments go to the last command, unless that ends with `fi`, `done` or a bracket.
  std::string line = text + " \"$@\"";
  if (!parse(line).succeeded()) {
    line = text;
    if (const Run run = parse(line); !run.succeeded())
      fail("cannot run {}: {}", text, printable(trimmed(run.errors)));
  }
  if (const auto program = missing_program(text, home))
    fail("cannot run {}: there is no file or command `{}`", text, *program);
  return command(text, {"/bin/sh", "-c", "cd \"$0\" || exit\n" + line, fs::absolute(home / ".")},
                 text);
}

}  // namespace

const Language* language_of(const fs::path& file, const std::vector<Language>& table) {
  // As it is spelled first, since .C is C++.
  std::string lower = file.extension();
  std::ranges::transform(lower, lower.begin(), tolower);
  for (const std::string& extension : {file.extension().string(), lower}) {
    for (const Language& language : table) {
      if (std::ranges::count(language.extensions, extension) > 0) return &language;
    }
  }
  return nullptr;
}

Language python_language(const std::string& interpreter) {
  const bool is_pypy = fs::path(interpreter).filename().string().starts_with("pypy");
  return {is_pypy ? "pypy" : "python",
          {is_pypy ? ".pypy" : ".py"},
          {interpreter, "-c",
           "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), "
           "sys.argv[1], 'exec')",
           "{source}"},
          {interpreter, "{source}"},
          is_pypy ? jit_allowance : python_allowance,
          Family::python};
}

std::vector<Language> languages(const LanguageOptions& options) {
  const Words judge_flags = Words{"-O2", "-DONLINE_JUDGE"} + options.flags;
  const Words virtual_machine = {"java",
                                 "-Xss{stack}m",
                                 "-Xmx{memory}m",
                                 "-XX:+UseSerialGC",
                                 "-XX:-UsePerfData",
                                 "-DONLINE_JUDGE=true"};
  // A compiler on that machine is done before the optimising JIT would pay.
  const Words short_lived = {"-J-XX:TieredStopAtLevel=1"};
  Language python = python_language(options.python);
  python.extensions = {".py"};
  std::vector<Language> table = options.extra;
  table.insert(
      table.end(),
      {{.name = "c++",
        .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C"},
        .compile = Words{options.cxx} + judge_flags,
        .family = Family::native},
       {.name = "c",
        .extensions = {".c"},
        .compile = Words{options.cc} + judge_flags,
        .family = Family::native},
       python,
       python_language("pypy3"),
       {.name = "java",
        .extensions = {".java"},
        .compile = Words{"javac"} + short_lived +
                   Words{"-encoding", "UTF-8", "-nowarn", "-d", "{folder}", "{source}"},
        .run = virtual_machine + Words{"-cp", "{folder}"},
        .allowance = java_allowance,
        .family = Family::java},
       {.name = "kotlin",
        .extensions = {".kt"},
        .compile = Words{"kotlinc"} + short_lived +
                   Words{"-nowarn", "-include-runtime", "-d", "{binary}.jar", "{source}"},
        .run = virtual_machine + Words{"-jar", "{binary}.jar"},
        .allowance = java_allowance,
        .family = Family::java},
       {.name = "go",
        .extensions = {".go"},
        .compile = {"go", "build", "-o", "{binary}", "{source}"},
        .allowance = 2},
       {.name = "rust",
        .extensions = {".rs"},
        .compile = {"rustc", "-O", "--crate-name=program", "--cfg=online_judge",
                    "--emit=link={binary},dep-info={dependencies}", "--out-dir={folder}",
                    "{source}"},
        .allowance = 1.5,
        .dialects = {
            {"--edition=2021"}, {"--edition=2024"}, {"--edition=2018"}, {"--edition=2015"}}}});
  return table;
}

bool mentions(const Source& source, std::string_view words) {
  return !source.path.empty() && read_file(source.path).find(words) != std::string::npos;
}

bool is_machine(const Source& source) {
  return source.language.family == Family::native &&
         (mentions(source, "<lockstep/machine.hpp>") ||
          mentions(source, "lockstep/machine.hpp\"") || mentions(source, "lockstep::Machine<"));
}

bool is_compiled(const fs::path& part) {
  return part.extension() == ".o" || part.extension() == ".a" || part.extension() == ".so";
}

Source resolve(const std::string& text, const fs::path& home, const std::vector<Language>& table) {
  if (is_file(home / text)) return from_file(text, home / text, {}, table);
  const std::optional<Words> split = split_words(text);
  if (!split) return from_shell_line(text, home);
  Words words = *split;
  if (words.empty()) fail("a program's name is empty");
  auto mentioned = anchor_paths(std::span(words).subspan(1), home);
  Source source = from_words(text, words, home, table);
  source.mentioned = std::move(mentioned);
  return source;
}

}  // namespace lockstep
