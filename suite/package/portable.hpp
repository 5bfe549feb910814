#pragma once

#include <map>

#include "run/toolchain/language.hpp"

namespace lockstep {

/// Texts by their paths in a folder.
using Files = std::map<std::string, std::string>;

/// A program with all that it needs, to be built with no flags in a folder of its own.
struct Portable {
  /// Its name in the table of languages, but "python" for PyPy too.
  std::string language;
  /// The files to compile, or to run. The first is where it starts.
  Words sources;
  /// Those, and what they include or import. For C and C++ there are no subfolders.
  Files files;

  bool is_native() const { return language == "c" || language == "c++"; }
  /// Throws Error if another text has that name.
  void add(const std::string& name, const std::string& text);
};

/// Its first source is called `stem`, unless the language decides that. Throws Error if it cannot
/// be built elsewhere. Its arguments are left to the caller.
Portable portable(const Source& source, const std::string& stem, const LanguageOptions& options);

/// Only letters, digits, - and _, and never - first: a name that every judge takes.
std::string portable_name(std::string name);

/// Writes the files to a scratch folder, and returns the executable that `compiler` makes there
/// of the sources. Throws Error with the compiler's words.
std::string built_alone(const Portable& program, const Words& compiler);

}  // namespace lockstep
