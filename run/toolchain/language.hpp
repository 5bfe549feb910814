#pragma once

#include <string>
#include <vector>

#include "run/toolchain/command_line.hpp"

namespace lockstep {

/// One row of the table of languages. Commands may use {source}, {binary}, {folder} (where build
/// products go), {dependencies} (where a make rule may go), and {stack} and {memory} in MiB.
struct Language {
  /// What the toolchain knows of it beyond this row. Kotlin is of Java's family.
  enum class Family { other, native, python, java };

  std::string name;
  Words extensions;
  /// For native languages, the compiler and the flags that all builds share.
  Words compile;
  Words run = {"{binary}"};
  /// About how many times slower than C++ a good solution is.
  double allowance = 1;
  Family family = Family::other;
  /// Flags for versions of the language, which are tried in turn until a program compiles.
  std::vector<Words> dialects = {Words{}};
};

/// What users may change of the built-in rows.
struct LanguageOptions {
  std::string cxx = "g++";
  std::string cc = "gcc";
  Words flags;
  std::string python = "python3";
  /// They win over the built-in ones.
  std::vector<Language> extra;
  /// The library's headers by name, for C++ that includes <lockstep/...>.
  std::vector<std::pair<std::string, std::string>> headers;
};

std::vector<Language> languages(const LanguageOptions& options);

/// By the extension, in either case. Null if there is none.
const Language* language_of(const fs::path& file, const std::vector<Language>& table);

Language python_language(const std::string& interpreter);

/// A program as the user named it, understood.
struct Source {
  std::string name;
  /// The source file. Empty for an executable or a command line.
  fs::path path;
  Language language;
  Words arguments;
  /// The files and folders that the arguments may mean, which its private folder must show too.
  std::vector<fs::path> mentioned;
  /// For C and C++: further sources, objects and libraries of the same program.
  std::vector<fs::path> parts;
};

/// Whether it tests a data structure in process, with lockstep/machine.hpp.
bool is_machine(const Source& source);

/// Whether a part of a program is linked as it is.
bool is_compiled(const fs::path& part);

/// Whether it has a source file with these words in it.
bool mentions(const Source& source, std::string_view words);

/// Understands a source file, an executable or a command line whose paths start at `home`.
Source resolve(const std::string& text, const fs::path& home, const std::vector<Language>& table);

}  // namespace lockstep
