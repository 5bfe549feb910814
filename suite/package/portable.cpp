#include "suite/package/portable.hpp"

#include <regex>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "run/process/runner.hpp"
#include "run/toolchain/dependencies.hpp"
#include "run/toolchain/java.hpp"

namespace lockstep {
namespace {

/// With no byte-order mark and no CRLF. `plain_text` would also change string literals.
std::string source_text(const fs::path& file) {
  const std::string text = read_file(file);
  std::string clean;
  for (std::string_view line : split_lines(text)) {
    if (clean.empty() && line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);
    clean.append(line.substr(0, line.size() - line.ends_with('\r'))) += '\n';
  }
  return clean;
}

/// The first group of each match.
std::set<std::string> captures(const std::string& text, const std::regex& pattern) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), {}};
}

/// Brings a C or C++ program's headers into one flat folder, and makes its includes name them
/// there. Conditionals are not evaluated, so a header that is never used may come along.
class HeaderGatherer {
 public:
  HeaderGatherer(const Source& source, const LanguageOptions& options, Portable& program)
      : folders_(search_folders(source.language.compile)),
        library_(options.headers.begin(), options.headers.end()),
        program_(program) {
    // A judge has its own system headers.
    std::erase_if(folders_, [](const fs::path& folder) {
      return folder.string().starts_with("/usr/include") || folder.string().starts_with("/usr/lib");
    });
  }

  /// The file's text, with its includes changed.
  std::string rewritten(const fs::path& file) {
    static const std::regex include(R"(^\s*#\s*include\s*(["<])([^">]+)[">])");
    const std::string text = library_.contains(file) ? library_.at(file) : source_text(file);
    std::string result;
    for (const std::string_view line : split_lines(text)) {
      std::cmatch match;
      std::optional<fs::path> header;
      if (trimmed(line).starts_with('#') &&
          std::regex_search(line.begin(), line.end(), match, include))
        header = find(match[2].str(), match[1] == "\"" ? file.parent_path() : fs::path());
      if (header) {
        result += fmt::format("#include \"{}\"{}\n", adopt(*header), match.suffix().str());
      } else {
        result.append(line) += '\n';
      }
    }
    return result;
  }

 private:
  std::optional<fs::path> find(const fs::path& name, const fs::path& beside) const {
    Paths folders = folders_;
    if (beside.is_absolute()) folders.insert(folders.begin(), beside);
    if (name == "testlib.h") folders.insert(folders.end(), {"/usr/local/include", "/usr/include"});
    for (const fs::path& folder : folders) {
      if (std::error_code none; fs::is_regular_file(folder / name, none))
        return fs::canonical(folder / name);
    }
    return library_.contains(name) ? std::optional(name) : std::nullopt;
  }

  std::string adopt(const fs::path& header) {
    if (names_.contains(header)) return names_[header];
    // Judges compile every source in a folder, so an included one must not look like one.
    const std::string extension = header.extension() == ".hpp" ? ".hpp" : ".h";
    std::string name = portable_name(header.stem()) + extension;
    for (int copy = 2; !program_.files.try_emplace(name).second; ++copy)
      name = fmt::format("{}-{}{}", portable_name(header.stem()), copy, extension);
    names_[header] = name;
    program_.files[name] = rewritten(header);
    return name;
  }

  Paths folders_;
  Files library_;
  std::map<fs::path, std::string> names_;
  Portable& program_;
};

/// The macros of the user's -D flags, as lines of a source.
std::string definitions(const Words& flags) {
  std::string lines;
  for (std::size_t at = 0; at < flags.size(); ++at) {
    if (!flags[at].starts_with("-D")) continue;
    const std::string macro =
        flags[at] == "-D" && at + 1 < flags.size() ? flags[++at] : flags[at].substr(2);
    const std::size_t sign = macro.find('=');
    lines += fmt::format("#define {} {}\n", macro.substr(0, sign),
                         sign == std::string::npos ? "1" : macro.substr(sign + 1));
  }
  return lines;
}

Portable portable_native(const Source& source, const std::string& stem,
                         const LanguageOptions& options) {
  Portable program{.language = source.language.name};
  const bool is_c = program.language == "c";
  HeaderGatherer gatherer(source, options, program);
  Paths sources = source.parts;
  sources.insert(sources.begin(), source.path);
  for (const fs::path& file : sources) {
    if (is_compiled(file) || (file != source.path && (file.extension() == ".c") != is_c))
      fail("{} is not {} source, as the rest of {} is", file.string(), is_c ? "C" : "C++",
           source.path.string());
    const std::string suffix =
        program.sources.empty() ? "" : fmt::format("-{}", program.sources.size() + 1);
    program.add(program.sources.emplace_back(stem + suffix + (is_c ? ".c" : ".cpp")),
                definitions(options.flags) + gatherer.rewritten(fs::absolute(file)));
  }
  // Only a build can tell whether it needs a flag, or a header that a macro names.
  static const std::regex computed(R"(#\s*include\s+\w)");
  const auto is_carried = [](const std::string& flag) {
    return flag.starts_with("-I") || flag.starts_with("-D") || flag.starts_with("-W") ||
           flag.starts_with("-O") || flag.starts_with("-std=");
  };
  if (!std::ranges::all_of(options.flags, is_carried) ||
      std::ranges::any_of(program.files, [](const auto& file) {
        return std::regex_search(file.second, computed);
      }))
    built_alone(program, is_c ? Words{options.cc} : Words{options.cxx, "-std=gnu++20"});
  return program;
}

/// Adds the modules and packages in `home` that `text` imports.
void add_imports(const std::string& text, const fs::path& home, Portable& program) {
  static const std::regex statement(R"((?:^|[\n;:])[ \t]*(?:from|import)[ \t]+([\w., \t]+))");
  static const std::regex first_name(R"((?:^|,)\s*(\w+))");
  Paths modules;
  for (const std::string& names : captures(text, statement)) {
    for (const std::string& name :
         captures(names.substr(0, names.find(" import")), first_name)) {
      modules.push_back(home / (name + ".py"));
      std::ranges::copy(files_under(home / name), std::back_inserter(modules));
    }
  }
  for (const fs::path& file : modules) {
    if (file.extension() != ".py" || !fs::is_regular_file(file)) continue;
    const std::string name = file.lexically_relative(home);
    const bool is_new = !program.files.contains(name);
    program.add(name, source_text(file));
    if (is_new) add_imports(program.files[name], home, program);
  }
}

Portable portable_python(const Source& source, const std::string& stem) {
  Portable program{.language = "python", .sources = {stem + ".py"}};
  const std::string text = source_text(source.path);
  add_imports(text, fs::canonical(source.path).parent_path(), program);
  while (program.files.contains(program.sources[0])) program.sources[0].insert(0, "_");
  // Without this line, Kattis's tools may take it for Python 2.
  const std::string_view shebang = "#!/usr/bin/env python3\n";
  program.add(program.sources[0],
              fmt::format("{}{}", shebang,
                          text.substr(text.starts_with("#!") ? text.find('\n') + 1 : 0)));
  return program;
}

/// Adds the sources in `home` of the classes that `text` uses and does not declare.
void add_classes(const std::string& text, const fs::path& home, Portable& program) {
  static const std::regex declaration(R"(\b(?:class|interface|enum|record)\s+(\w+))");
  static const std::regex word(R"((\w+))");
  const auto declared = captures(text, declaration);
  const auto used = captures(text, word);
  const std::function<void(const fs::path&)> visit = [&](const fs::path& folder) {
    for (const auto& entry : fs::directory_iterator(folder)) {
      const fs::path& path = entry.path();
      if (!used.contains(path.stem()) || declared.contains(path.stem())) continue;
      if (fs::is_directory(path) && !fs::is_symlink(path)) visit(path);
      const std::string name = path.lexically_relative(home);
      if (path.extension() != ".java" || program.files.contains(name)) continue;
      const std::string other = source_text(path);
      // A comment may name another solution.
      if (other.find("void main") != std::string::npos && path.stem() == "Main") continue;
      program.add(name, other);
      add_classes(other, home, program);
    }
  };
  visit(home);
}

/// Judges start a Java program at Main, in Main.java.
Portable portable_java(const Source& source) {
  Portable program{.language = "java", .sources = {"Main.java"}};
  const std::string text = source_text(source.path);
  JavaNames names = java_names(text);
  if (names.main_class == "Main") {
    if (names.file != "Main.java") fail("the class Main must be the public one in {}", source.name);
    program.add(names.file, text);
  } else {
    std::string path = names.main_class.substr(0, names.main_class.find('$'));
    std::ranges::replace(path, '.', '/');
    fs::path file = path + ".java";
    program.add(names.file == "Main.java" ? file : file.replace_filename(names.file), text);
    std::ranges::replace(names.main_class, '$', '.');
    program.add("Main.java",
                fmt::format("public class Main {{\n  public static void main(String[] arguments) "
                            "throws Throwable {{\n    {}.main(arguments);\n  }}\n}}\n",
                            names.main_class));
  }
  add_classes(text, fs::absolute(source.path).parent_path(), program);
  return program;
}

}  // namespace

void Portable::add(const std::string& name, const std::string& text) {
  if (files.try_emplace(name, text).first->second != text)
    fail("two different files would both be called {}", name);
}

Portable portable(const Source& source, const std::string& stem, const LanguageOptions& options) {
  if (source.path.empty()) fail("`{}` is a command, and a judge needs a source file", source.name);
  switch (source.language.family) {
    case Language::Family::native: return portable_native(source, stem, options);
    case Language::Family::python: return portable_python(source, stem);
    case Language::Family::java: return portable_java(source);
    case Language::Family::other: break;
  }
  const std::string name = stem + source.path.extension().string();
  return {source.language.name, {name}, {{name, source_text(source.path)}}};
}

std::string portable_name(std::string name) {
  std::ranges::replace_if(name, [](unsigned char c) { return !std::isalnum(c) && c != '-'; }, '_');
  return name.empty() || name.starts_with('-') ? "x" + name : name;
}

std::string built_alone(const Portable& program, const Words& compiler) {
  const ScratchFolder scratch;
  for (const auto& [name, text] : program.files) write_file(scratch.path() / name, text);
  const Run run = run_tool(Words{"env", "-C", scratch.path()} + compiler + program.sources +
                           Words{"-w", "-DONLINE_JUDGE", "-o", "program", "-lm", "-pthread"});
  if (!run.succeeded()) {
    constexpr std::size_t shown_bytes = 1500;
    fail("{} does not build with only its own files and a judge's flags:\n{}", program.sources[0],
         trimmed(printable(run.errors.substr(0, shown_bytes))));
  }
  return read_file(scratch.path() / "program");
}

}  // namespace lockstep
