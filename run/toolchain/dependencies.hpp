// What goes into a build besides its source and its command.
#pragma once

#include "run/toolchain/cache.hpp"

namespace lockstep {

/// The prerequisites of the first rule in a compiler's dependency file.
Paths read_make_rule(const fs::path& file);

/// The same for a linker's, which does not escape its names.
Paths read_link_rule(const fs::path& file);

/// The folders where these flags and the environment make a C or C++ compiler look for files.
Paths search_folders(const Words& flags);

/// What may change a C or C++ build though no file that it read has changed: the environment, files
/// of flags, and a header or library that has appeared where the compiler looks.
Words surroundings(const fs::path& source, const Words& flags);

}  // namespace lockstep
