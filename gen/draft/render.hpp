#pragma once

#include "gen/draft/claim.hpp"
#include "gen/draft/walk.hpp"

namespace lockstep::drafting {

/// The text of a format. What `claims` leave open is guessed, wide enough for the samples, and
/// marked.
std::string render(const Shape& shape, const Claims& claims, const std::vector<Rows>& samples);

}  // namespace lockstep::drafting
