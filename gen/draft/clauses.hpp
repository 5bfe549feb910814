#pragma once

#include "gen/draft/statement.hpp"

namespace lockstep::drafting {

/// Tokens in [from, to).
struct Clause {
  int from = 0;
  int to = 0;
};

/// Cuts at commas, brackets and conjunctions, where both sides say something.
std::vector<Clause> clauses_of(const Sentence& sentence);
Clause clause_around(const Sentence& sentence, int at);

}  // namespace lockstep::drafting
