#pragma once

#include <optional>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// A legal case between two others, with the sizes of the first. Cells are paired by field and by
/// order. Of those that differ, a random half get the second's value; the last one left gets the
/// mean. Nothing if that gives no new case.
std::optional<Case> halfway(const Format& format, const Case& from, const Case& to, Random& random);

}  // namespace lockstep::gen
