#include "gen/draft/clauses.hpp"

#include <algorithm>

namespace lockstep::drafting {
namespace {

constexpr std::string_view joints = ",|;|and|but|(|)";
constexpr std::string_view verbs =
    "is|are|be|has|have|does|doesn't|do|can|cannot|will|must|contain|contains|consists|form|forms|"
    "exist|exists|appear|appears|occur|occurs|divides|fits|holds|applies|exceeds|≤|<|≥|>|≠|=";
constexpr std::string_view clause_openers = "that|which|whose|no|none|there|it|they|neither";

}  // namespace

std::vector<Clause> clauses_of(const Sentence& sentence) {
  std::vector<Clause> clauses = {{0, sentence.size()}};
  const int start = sentence.find("guaranteed that|assume that|assumed that").value_or(0);
  for (int at = 1; at < sentence.size(); ++at) {
    if (!sentence[at - 1].is(joints) || sentence[at].is(joints)) continue;
    const int end = sentence.find(joints, at).value_or(sentence.size());
    const bool is_after_verb = sentence.has(verbs, std::max(clauses.back().from, start), at);
    const bool opens = sentence[at].is(clause_openers);
    if (opens || (is_after_verb && sentence.has(verbs, at, end))) {
      clauses.back().to = at;
      clauses.push_back({at, sentence.size()});
    }
  }
  return clauses;
}

Clause clause_around(const Sentence& sentence, int at) {
  const std::vector<Clause> clauses = clauses_of(sentence);
  return *std::ranges::upper_bound(clauses, at, {}, &Clause::to);
}

}  // namespace lockstep::drafting
