#pragma once

#include "gen/draft/claim.hpp"
#include "gen/draft/draft.hpp"

namespace lockstep::drafting {

/// Lists in `drafted` the rules of the statement that the claims in `kept` leave out.
void note_leftovers(const Statement& statement, const Claims& all, const Claims& kept,
                    Drafted& drafted);

}  // namespace lockstep::drafting
