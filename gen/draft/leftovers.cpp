// A sentence may hold several rules, so each clause that sounds like one must have made a claim.
#include "gen/draft/leftovers.hpp"

#include <algorithm>
#include <span>

#include "gen/draft/clauses.hpp"
#include "gen/draft/outline.hpp"

namespace lockstep::drafting {
namespace {

/// Each is a rule by itself, whatever else its clause says.
constexpr std::string_view rule_words =
    "distinct|unique|even|odd|sorted|increasing|decreasing|ascending|descending|nonincreasing|"
    "nonzero|non zero|multiple of|power of|divisible|divides|prime|coprime|collinear|overlap*|"
    "intersect*|disjoint|symmetric|palindrom*";
constexpr std::string_view limiting_phrases =
    "at most|at least|exceed*|exactly one|exactly once|exactly twice|occurrences|never|always|"
    "no two|no three|not all|there is no|there are no|there will be no|are different|"
    "is a permutation|form a|forms a|possible to|reachable|can reach|same holds|same applies";
/// What follows them tells what the input means, and not what it may be.
constexpr std::string_view explanations =
    "if|whether|mean*|denot*|indicat*|represent*|print|output|find";

class Reviewer {
 public:
  Reviewer(const Sentence& sentence, const Claims& kept)
      : sentence_(sentence), is_query_(!options_in(sentence).empty()) {
    for (const Claim& claim : kept) {
      const auto overrules = [&](const Claim& other) {
        return other.place == claim.place && other.kind == claim.kind &&
               other.footing > claim.footing && other.term != claim.term;
      };
      if (claim.source == &sentence && std::ranges::none_of(kept, overrules))
        used_.push_back(claim.at);
    }
  }

  /// The whole sentence, or those of its clauses that had no effect.
  std::vector<std::string> unused() const {
    std::vector<std::string> texts;
    for (const Clause clause : clauses_of(sentence_)) {
      if (has_idle_word(clause) || (is_rule(clause) && !is_used(clause)))
        texts.push_back(text_of(clause));
    }
    if (used_.empty() && (!texts.empty() || sentence_.promises() || has_bounds()))
      return {sentence_.text()};
    return texts;
  }

 private:
  bool has(std::string_view phrases, Clause clause) const {
    return sentence_.has(phrases, clause.from, clause.to);
  }
  bool is_used(Clause clause) const {
    return std::ranges::any_of(used_, [&](int at) { return clause.from <= at && at < clause.to; });
  }
  /// Those of a last line or of a query's tag are a part of the shape.
  bool has_bounds() const {
    return sentence_.specifies() &&
           !sentence_.has("ends|terminat*|its type|the type|integer type") &&
           std::ranges::any_of(sentence_.tokens, &Token::is_relation);
  }
  bool is_asserted(int at) const {
    if (sentence_.hedges(at)) return false;
    return sentence_.promises() ||
           (sentence_.specifies() && !is_query_ && !sentence_.has(explanations, 0, at));
  }

  bool has_idle_word(Clause clause) const {
    for (int at = clause.from; at < clause.to; ++at) {
      if (sentence_.says(at, rule_words) > 0 && is_asserted(at) && !sentence_[at - 1].is("of") &&
          !sentence_.says(at - 2, "of the") && !sentence_[at + 1].is("if|though|when") &&
          !is_used({at - 2, at + 3}))
        return true;
    }
    return false;
  }

  /// The reader of relations tells itself which of them it has left out.
  bool is_rule(Clause clause) const {
    const auto tokens = std::span(sentence_.tokens).subspan(clause.from, clause.to - clause.from);
    if (std::ranges::any_of(tokens, &Token::is_relation)) return false;
    const std::optional<int> limit = sentence_.find(limiting_phrases, clause.from, clause.to);
    if (limit || sentence_[clause.from].is("no|none|neither"))
      return is_asserted(limit.value_or(clause.from));
    if (sentence_[clause.from].is("if|when|for|in") && clause.to < sentence_.size()) return false;
    if (sentence_.has("guarantee*|assume*", 0, clause.to)) return true;
    const bool is_about_types =
        has("integer*", clause) && std::ranges::none_of(tokens, &Token::is_number);
    return sentence_.section == Section::constraints && tokens.size() > 2 && !is_about_types;
  }

  std::string text_of(Clause clause) const {
    const bool is_last = clause.to == sentence_.size();
    while (clause.to > clause.from + 1 && sentence_[clause.to - 1].is(",|;|and|but|(")) --clause.to;
    return (clause.from > 0 ? "… " : "") + sentence_.text(clause.from, clause.to) +
           (is_last ? "" : " …");
  }

  const Sentence& sentence_;
  bool is_query_;
  /// The tokens whose claims have an effect.
  std::vector<int> used_;
};

}  // namespace

void note_leftovers(const Statement& statement, const Claims& all, const Claims& kept,
                    Drafted& drafted) {
  for (const Sentence& sentence : statement) {
    if (sentence.section == Section::other) continue;
    const auto is_stated = [&](const Claim& claim) {
      return claim.source == &sentence && claim.footing == Claim::Footing::stated;
    };
    if (sentence.specifies() &&
        std::ranges::count_if(kept, is_stated) < std::ranges::count_if(all, is_stated)) {
      drafted.contradicted.push_back(sentence.text());
    } else {
      std::ranges::move(Reviewer(sentence, kept).unused(), std::back_inserter(drafted.unused));
    }
  }
}

}  // namespace lockstep::drafting
