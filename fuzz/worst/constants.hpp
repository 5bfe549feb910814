#pragma once

#include "gen/format/interval.hpp"
#include "judge/program.hpp"

namespace lockstep {

/// The whole numbers above 1 that a source text spells out, in any language and in order, each
/// once. Forms such as `1e9 + 7`, `10**9 + 7` and `(1LL << 61) - 1` are worked out.
std::vector<gen::Value> constants_in(std::string_view text);

/// None if there is no source file.
std::vector<gen::Value> constants_of(const Program& program);

}  // namespace lockstep
