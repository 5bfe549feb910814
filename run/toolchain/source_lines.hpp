// From a native program's machine code back to its lines, through binutils and gcov.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "run/toolchain/toolchain.hpp"

namespace lockstep {

struct SourceLine {
  std::string file;
  int number = 0;
  std::string text;
};

/// The line at "FILE:NUMBER", if it is in the user's own code.
std::optional<SourceLine> source_line(const Source& source, std::string_view place);

/// The first of the addresses that is in the user's own code, or inlined into it.
std::optional<SourceLine> own_line(const Source& source, const fs::path& binary,
                                   std::span<const std::uint64_t> addresses);

/// The lines of the user's sources and headers that none of the inputs reaches, when it runs with
/// the file names of `like`. Throws Error if gcov cannot tell.
std::vector<SourceLine> unreached_lines(Toolchain& toolchain, const Source& source,
                                        const Launch& like, std::span<const std::string> inputs,
                                        const Deadline& deadline);

}  // namespace lockstep
