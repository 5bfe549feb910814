// 1 ≤ n, m ≤ 10^5;  1 ≤ l ≤ r ≤ n;  A_1 < A_2 < … < A_N;  u ≠ v;  (x_i, y_i) ≠ (x_j, y_j).
#include <algorithm>

#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

/// Terms between commas, and the relation that leads to them.
struct Link {
  std::string relation;
  std::vector<Term> terms;
};
using Chain = std::vector<Link>;

/// Puts subscripts in their usual order: 1, 2, i, i+1, j, n-1, n.
Number rank_of(std::string_view index) {
  const std::optional<Term> term = parse_term(index.substr(index.rfind(',') + 1));
  if (!term) return 0;
  Values values;
  for (const Term& variable : term->names())
    values[variable.name] = variable.name == "i" ? 100 : variable.name == "j" ? 200 : 1000;
  return evaluate(*term, values).value_or(0);
}

class RelationReader {
 public:
  explicit RelationReader(const Topic& topic) : topic_(topic), sentence_(topic.sentence) {}

  void run() {
    while (at_ < sentence_.size()) {
      const int start = at_;
      Chain chain = take_chain();
      if (chain.size() < 2) {
        at_ = start + 1;
        continue;
      }
      is_conditional_ = sentence_.has("if|when|unless|such that|whenever|otherwise", 0, start);
      is_premise_ = sentence_.has("if|when|unless", start - 1, start);
      is_summed_ = sentence_.has("sum of", start - 2, start);
      topic_.offset = sentence_[at_ - 1].offset;
      topic_.cursor = start;
      use_split(chain);
    }
  }

 private:
  std::vector<Term> take_terms() {
    std::vector<Term> terms;
    for (int next = at_;; ++next) {
      if (sentence_[next].is("…")) {
        at_ = ++next;
        if (sentence_[next].is("+") && !terms.empty()) {
          if (!parse_term(sentence_, ++next)) break;
          terms.back() = Term::call("sum", {terms.back().names().at(0)});
          at_ = next;
        }
      } else if (const std::optional<Term> term = parse_term(sentence_, next)) {
        terms.push_back(*term);
        at_ = next;
        if (sentence_[next].is("+") && sentence_[next + 1].is("…") && !term->names().empty())
          continue;
      } else {
        break;
      }
      if (!sentence_[next].is(",")) break;
    }
    return terms;
  }

  Chain take_chain() {
    Chain chain = {{.terms = take_terms()}};
    while (!chain[0].terms.empty() && sentence_[at_].is_relation()) {
      const std::string relation = sentence_[at_++].key;
      const bool is_ellipsis = sentence_[at_].is("…");
      std::vector<Term> terms = take_terms();
      if (is_ellipsis) continue;
      if (terms.empty()) break;
      chain.push_back({relation, std::move(terms)});
    }
    return chain;
  }

  /// Whether it restricts a field, unlike "i ≠ j", "1 ≤ i ≤ n" or "c = 0 means white".
  bool is_a_rule(const Chain& chain) const {
    const bool is_asserted =
        (sentence_.promises() || sentence_.section == Section::constraints) && !sentence_.has("or");
    if (is_conditional_ || (chain[1].relation == "=" && !is_asserted)) return false;
    bool has_field = false;
    for (const Link& link : chain) {
      for (const Term& variable : Term::call("", link.terms).names()) {
        const bool is_field = !topic_.fields_named(variable).empty();
        if (!is_field && variable.index.empty()) return false;
        has_field |= is_field;
      }
    }
    return has_field;
  }

  /// Whether the comma in a link parts two chains, as in "1 ≤ u, v ≤ n, u ≠ v".
  bool parts_chains(const Chain& before, const Link& link, const Link& next) const {
    const Term& first = link.terms[0];
    if (link.terms.size() < 2) return false;
    if (std::ranges::any_of(link.terms, &Term::is_number)) return true;
    if (before.size() == 1) return !before[0].terms[0].is_number() && next.relation != "≤";
    const auto is_bounded = [&](Place place) {
      return find_claim(topic_.claims, Claim::Kind::upper, place) != nullptr;
    };
    return next.relation == "≠" || !first.is_name() ||
           std::ranges::any_of(topic_.fields_named(first), is_bounded) ||
           std::ranges::count(before.back().terms, link.terms.back()) > 0;
  }

  void use_split(const Chain& whole) {
    Chain chain = {whole[0]};
    if (auto& terms = chain[0].terms; terms.back().is_number()) terms = {Term(terms.back())};
    for (std::size_t at = 1; at < whole.size(); ++at) {
      const Link& link = whole[at];
      const bool is_last = at + 1 == whole.size();
      const bool is_list = chain.size() == 1 && chain[0].terms[0].is_number();
      if (is_last ? is_list : !parts_chains(chain, link, whole[at + 1])) {
        chain.push_back(link);
        continue;
      }
      chain.push_back({link.relation, {link.terms[0]}});
      use(chain);
      chain = {{.terms = {link.terms.begin() + 1, link.terms.end()}}};
      if (!is_last && link.terms.back().is_number()) chain[0].terms = {link.terms.back()};
    }
    use(chain);
  }

  void use(Chain chain) {
    if (std::exchange(is_premise_, false) || chain.size() < 2) return;
    if (std::exchange(is_summed_, false)) {
      for (Term& term : chain[0].terms) term = Term::call("sum", {term});
    }
    if (chain[1].relation == "≥" || chain[1].relation == ">") {
      for (std::size_t at = 1; at < chain.size(); ++at)
        chain[at - 1].relation = chain[at].relation == ">" ? "<" : "≤";
      std::ranges::reverse(chain);
    }
    const bool is_rule = is_a_rule(chain);
    const std::size_t known = topic_.claims.size();
    merge_neighbours(chain);
    for (std::size_t at = 0; at < chain.size(); ++at) {
      for (const Term& term : chain[at].terms) {
        bound_by_nearest(chain, at, term, -1);
        bound_by_nearest(chain, at, term, 1);
        if (at == 0) continue;
        for (const Term& left : chain[at - 1].terms) compare(left, chain[at].relation, term);
      }
    }
    if (is_rule && topic_.claims.size() == known) topic_.add({.kind = Claim::Kind::inexpressible});
  }

  /// Whether these are two elements of one list or column, or tuples of such.
  bool are_elements(const Term& left, const Term& right) const {
    if (left.is_call("tuple") && right.is_call("tuple"))
      return are_elements(left.operands[0], right.operands[0]);
    return left.is_name() && left.name == right.name && left.index != right.index &&
           !topic_.fields_named(left).empty() &&
           topic_.fields_named(left) == topic_.fields_named(right);
  }

  /// A_1 < A_2 becomes A, which is sorted.
  void merge_neighbours(Chain& chain) const {
    for (std::size_t at = chain.size(); --at > 0;) {
      const Link& link = chain[at];
      const Term& left = chain[at - 1].terms[0];
      if (!left.is_name() || !are_elements(left, link.terms[0])) continue;
      if (link.relation != "<" && link.relation != "≤") continue;
      const bool rises = rank_of(left.index) < rank_of(link.terms[0].index);
      if (!rises) topic_.add({.kind = Claim::Kind::inexpressible});
      for (const Place place : rises ? topic_.fields_named(left) : Places()) {
        topic_.add({.kind = Claim::Kind::property, .place = place, .text = "sorted"});
        if (link.relation == "<")
          topic_.add({.kind = Claim::Kind::property, .place = place, .text = "distinct"});
      }
      chain.erase(chain.begin() + at);
    }
  }

  /// In 1 ≤ l ≤ r ≤ n, r comes after l in the input, so l's upper bound is n.
  void bound_by_nearest(const Chain& chain, int at, const Term& term, int direction) const {
    const Claim::Kind side = direction > 0 ? Claim::Kind::upper : Claim::Kind::lower;
    const bool is_simple = (term.is_name() && !topic_.fields_named(term).empty()) ||
                           (term.is_call("abs") && term.operands[0].is_name());
    // n - 1 in "n - 1 ≤ m" is a bound, and needs none itself.
    const bool is_outer = at == 0 || at + 1 == std::ssize(chain);
    bool is_strict = false;
    for (int other = at + direction; other >= 0 && other < std::ssize(chain); other += direction) {
      const std::string& relation = chain[std::max(other, other - direction)].relation;
      if (relation == "=" && !term.is_call("abs")) return;
      if (relation == "=") continue;
      is_strict |= relation == "<";
      if (relation == "≠" && is_outer) return;
      if (relation == "≠") continue;
      bool is_used = false;
      for (const Term& bound : chain[other].terms) {
        if (!is_simple && is_taken_as_bound(term, bound, direction)) return;
        if (is_simple && is_outer && std::abs(other - at) > 1 && bound.is_number()) return;
        is_used |= topic_.add_bound(term, side, bound, is_strict, footing());
      }
      if (is_used) return;
    }
  }

  /// Whether a relation between an expression and `other` is already told from the other side.
  bool is_taken_as_bound(const Term& term, const Term& other, int direction) const {
    if (other.is_number())
      return direction < 0 && other.value <= 1 && other.value >= 0 && !term.is_call("sum") &&
             term.op != Term::Op::subtract && term.op != Term::Op::add;
    if (term.is_call("sum")) return false;
    if (!other.is_name()) return direction < 0 || other.is_call("abs");
    return std::ranges::any_of(topic_.fields_named(other), [&](Place place) {
      return bound_at(term, topic_.shape, place).has_value();
    });
  }

  Claim::Footing footing() const {
    const bool has_options = std::ranges::any_of(topic_.shape, &Step::is_option);
    return is_conditional_ && !has_options ? Claim::Footing::implied : Claim::Footing::stated;
  }

  void compare(const Term& left, std::string_view relation, const Term& right) const {
    if (!sentence_.specifies()) return;
    if (relation == "≠" && are_elements(left, right)) {
      if (left.index.find_first_of("+-") != std::string::npos ||
          right.index.find_first_of("+-") != std::string::npos)
        return topic_.add({.kind = Claim::Kind::inexpressible});
      Places places;
      for (const Term& name : left.names())
        std::ranges::copy(topic_.fields_named(name), std::back_inserter(places));
      topic_.add_distinct(places);
    } else if (relation == "≠" && !is_conditional_ && left.is_name() && right.is_number()) {
      for (const Place place : topic_.fields_named(left)) topic_.add_exclusion(place, right);
    } else if (relation == "≠" && !is_conditional_) {
      if (!topic_.add_condition(left, "!=", right) && left.is_name() &&
          !topic_.fields_named(left).empty())
        topic_.add({.kind = Claim::Kind::inexpressible});
    } else if (relation == "=" && left.is_call("sum")) {
      topic_.add_sum(left.operands[0], "==", right);
    } else if (relation == "=" && left.is_call("abs") && left.operands[0].is_name()) {
      for (const Place place : topic_.fields_named(left.operands[0]))
        topic_.add_bound(place, Claim::Kind::length, right, false, Claim::Footing::stated);
      if (!right.is_call("abs") || !right.operands[0].is_name()) return;
      for (const Place place : topic_.fields_named(right.operands[0]))
        topic_.add_bound(place, Claim::Kind::length, left, false, Claim::Footing::stated);
    }
  }

  Topic topic_;
  const Sentence& sentence_;
  int at_ = 0;
  bool is_conditional_ = false;
  bool is_premise_ = false;
  bool is_summed_ = false;
};

}  // namespace

void read_relations(const Topic& topic) { RelationReader(topic).run(); }

}  // namespace lockstep::drafting
