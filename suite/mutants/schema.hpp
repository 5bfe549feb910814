#pragma once

#include <map>

#include "suite/mutants/mutant.hpp"

namespace lockstep::mutants {

/// As it starts, the program reads this file, which has a byte for each site: 0 to leave it as it
/// is, or the number of the mutant to play there.
inline constexpr const char* switches_file = "lockstep-mutants";

/// One source that holds many mutants.
struct Schema {
  std::string text;
  /// The mutants that are to blame if a line, counted from 1, does not compile.
  std::multimap<int, std::size_t> by_line;
};

/// The number by which a mutant is known at its site, from 1.
char number_at_site(const std::vector<Mutant>& mutants, std::size_t index);

/// Holds the `chosen` mutants, which must have sites, and be in order.
Schema schema_of(std::string_view source, const std::vector<Site>& sites,
                 const std::vector<Mutant>& mutants, const std::vector<std::size_t>& chosen);

}  // namespace lockstep::mutants
