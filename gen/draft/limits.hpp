#pragma once

#include "gen/draft/draft.hpp"
#include "gen/draft/statement.hpp"

namespace lockstep::drafting {

Limits limits_in(const Statement& statement);

}  // namespace lockstep::drafting
