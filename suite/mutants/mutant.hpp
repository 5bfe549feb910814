// A mutant is a right program with one of the slips that people make.
#pragma once

#include <optional>

#include "suite/mutants/sites.hpp"

namespace lockstep::mutants {

/// A change within one line.
struct Mutant {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string replacement;
  /// The index of the site that holds it. With none, it changes a type or a size, which takes a
  /// build of its own.
  std::optional<std::size_t> site;

  /// `part` of the source, which starts at `offset`, with the change.
  std::string applied_to(std::string_view part, std::size_t offset = 0) const;
};

/// For people.
struct Diff {
  int line = 0;
  std::string before;
  std::string after;
};

Diff diff_of(const Mutant& mutant, std::string_view source);

/// At most `most`, spread evenly over the source. Only a few need their own builds.
std::vector<Mutant> mutants_of(const Code& code, const std::vector<Site>& sites, std::size_t most);

}  // namespace lockstep::mutants
