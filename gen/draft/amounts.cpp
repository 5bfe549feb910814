// Bounds and lengths that are put in words.
#include <algorithm>
#include <array>

#include "gen/draft/clauses.hpp"
#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

using Side = Claim::Kind;

struct Comparative {
  std::string_view phrases;
  Side side;
  bool is_strict;
};

constexpr auto comparatives = std::to_array<Comparative>({
    {"at most|up to|not exceed*|doesn't exceed|don't exceed|won't exceed|never exceed*|"
     "not be more than|no more than|not more than|no greater than|not greater than|no larger than|"
     "not larger than|no longer than|not longer than|no bigger than|less than or equal to|"
     "smaller than or equal to|maximum of|bounded by|limited to|maximum length of",
     Side::upper, false},
    {"at least|no less than|not less than|no fewer than|no smaller than|not smaller than|"
     "no shorter than|greater than or equal to|minimum of",
     Side::lower, false},
    {"less than|smaller than|fewer than|shorter than|below", Side::upper, true},
    {"greater than|larger than|more than|longer than|exceed*", Side::lower, true},
});

constexpr std::string_view letter_nouns =
    "character*|letter*|symbol*|lowercase|uppercase|lower|upper|digits|long|english";

class AmountReader {
 public:
  explicit AmountReader(const Topic& topic) : topic_(topic), sentence_(topic.sentence) {}

  void run() {
    for (; topic_.goes_on(); ++at_) {
      if (read_range() || read_comparative()) continue;
      read_length();
      read_same_length();
      read_single_letter();
    }
    for (at_ = 0; topic_.goes_on(); ++at_) {
      read_exception();
      read_digits();
    }
  }

 private:
  const Token& near(int distance = 0) const { return topic_.near(distance); }

  /// "between 1 and 9", "from 1 to n", "in the range [0, 9)", "∈ [1, n]".
  bool read_range() {
    const int lead =
        near().is("of") && near(2).is("to")
            ? 1
            : sentence_.says(at_, "between|from|in the range|in range|range of|interval|∈");
    if (lead == 0 || sentence_.has("numbered|indexed|labeled|labelled", at_ - 3, at_)) return false;
    int end = at_ + lead + sentence_[at_ + lead].is("from|of");
    const bool is_bracketed = sentence_[end].is("[");
    const std::optional<Term> low = parse_amount(sentence_, end += is_bracketed);
    if (!low || !sentence_[end].is(is_bracketed ? ",|…" : "and|to|through|…")) return false;
    const std::optional<Term> high = parse_amount(sentence_, ++end);
    if (!high || !low->is_number()) return false;
    bound(Side::lower, *low, false, end);
    bound(Side::upper, *high, is_bracketed && sentence_[end].is(")"), end);
    at_ = end - 1;
    return true;
  }

  bool read_comparative() {
    for (const Comparative& row : comparatives) {
      const bool is_bare_sign = near().is("≤") && near(-1).is_word();
      const int length = is_bare_sign ? 1 : sentence_.says(at_, row.phrases);
      int end = at_ + length;
      const std::optional<Term> amount = length > 0 ? parse_amount(sentence_, end) : std::nullopt;
      if (!amount) continue;
      // "No string is longer than 9."
      if (row.is_strict && sentence_.has("no|not|never|neither|none|cannot", 0, at_)) {
        bound(row.side == Side::lower ? Side::upper : Side::lower, *amount, false, end);
      } else {
        bound(row.side, *amount, row.is_strict, end);
      }
      at_ = end - 1;
      return true;
    }
    return false;
  }

  /// The phrase runs from `at_` to `end`.
  void bound(Side side, const Term& amount, bool is_strict, int end) {
    const auto footing = Claim::Footing::implied;
    if (sentence_.has("decimal|after the|precision|fractional", end, end + 4)) {
      for (const Place place : all_places(topic_.shape)) {
        if (topic_[place].type == Field::Type::real && side == Side::upper)
          topic_.add({.kind = Claim::Kind::decimals, .place = place, .term = amount});
      }
      return;
    }

    if (side == Side::upper && read_sum(is_strict ? "<" : "<=", amount)) return;
    if (bound_tests(side, amount, is_strict, end)) return;
    const bool is_length = sentence_[end].is(letter_nouns) ||
                           sentence_.has("length*", at_ - 10, at_) ||
                           sentence_.has("longer|shorter|length", at_, end + 2);
    // "at most 5 times" and "at least one A_i" count something else.
    if (!is_length && (sentence_[end].is_name() || sentence_[end].is_literal())) return;
    if (!is_length && sentence_[end].is_word() &&
        !sentence_[end].is("and|inclusive*|in|by|each|denot*|represent*|which|that|where|for|the"))
      return;
    Places places = is_length ? topic_.subjects_before(at_, &Field::is_text) : Places();
    // A length may also be that of a road.
    const bool is_value = places.empty() && !sentence_[end].is(letter_nouns);
    if (is_value) places = bounded_numbers(amount);
    const bool is_absolute = sentence_.has("absolute|magnitude|modulus");
    for (const Place place : places) {
      if (is_value && topic_.add_digits(place, side, amount, is_strict)) continue;
      topic_.add_bound(place, side, amount, is_strict, footing);
      if (!is_absolute || side != Side::upper) continue;
      topic_.add_bound(place, Side::lower, amount.negated(), is_strict, footing);
    }
  }

  Places bounded_numbers(const Term& amount) const {
    if (topic_.is_about_derived()) return {};
    if (is_beyond_64_bits(amount)) return topic_.subjects_before(at_, std::not_fn(&Field::is_list));
    const bool is_sweeping =
        sentence_.has(
            "all numbers|all values|all integers|all input|all the numbers|all other|"
            "every number|all the integers|all coordinates",
            0, at_) &&
        !topic_.names_field(at_);
    if (!is_sweeping) return topic_.subjects_before(at_, &Field::is_numeric);
    Places places = all_places(topic_.shape);
    std::erase_if(places, [&](Place place) {
      return topic_[place].is_text() || std::ranges::any_of(topic_.claims, [&](const Claim& claim) {
               return claim.place == place && claim.kind == Side::upper &&
                      claim.source != &sentence_;
             });
    });
    return places;
  }

  /// "at most 100 test cases".
  bool bound_tests(Side side, const Term& amount, bool is_strict, int end) const {
    const bool is_after = sentence_.says(end, test_words) > 0 || sentence_[end].is("lines");
    const bool is_before =
        sentence_.has("number of test*|number of data*|number of cases|number of lines", 0, at_) ||
        ((sentence_.has(test_words, at_ - 4, at_) || sentence_.has("lines", at_ - 4, at_)) &&
         !sentence_[end].is_word());
    const auto loop = std::ranges::find_if(topic_.shape, &Step::opens);
    if ((!is_after && !is_before) || loop == topic_.shape.end()) return false;
    if (loop->count)
      return is_after &&
             topic_.add_bound(*loop->count, side, amount, is_strict, Claim::Footing::implied);
    topic_.add({.kind = side,
                .place = {static_cast<int>(loop - topic_.shape.begin()), 0},
                .term = amount,
                .is_strict = is_strict});
    return true;
  }

  /// "the sum of n and the sum of m over all test cases", "the total length of the strings".
  bool read_sum(std::string_view relation, const Term& amount) {
    const std::optional<int> sum = sentence_.find("sum|sums|total|combined", summed_up_to_, at_);
    if (!sum) return false;
    summed_up_to_ = at_;
    const int end = sentence_.find("over|across|for all|in all|among", *sum, at_).value_or(at_);
    bool has_term = false;
    for (int at = *sum + 1; at < end;) {
      const std::optional<Term> term = parse_term(sentence_, at);
      has_term |= term && topic_.add_sum(*term, relation, amount);
      at += !term;
    }
    if (const auto same = sentence_.find("same holds for|same applies to|same goes for", at_)) {
      int at = *same + 3;
      at += sentence_.says(at, "the sum of");

      if (const std::optional<Term> term = parse_term(sentence_, at))
        topic_.moved_to(*same).add_sum(*term, relation, amount);
    }
    if (has_term) return true;
    Places places;
    if (sentence_.has("length*|characters|letters", *sum, at_)) {
      places = topic_.subjects_before(at_, &Field::is_text);
    } else if (sentence_[*sum - 1].is("which|whose|their|that|they")) {
      places = topic_.subjects_before(*sum, &Field::is_list);
    }
    for (const Place place : places)
      topic_.add_sum(Term::named(topic_[place].letter), relation, amount);
    return true;
  }

  /// "of length N", "exactly 2 decimals", "the sum of a equals m".
  void read_length() {
    const int lead = sentence_.says(at_, "length is|length of|lengths|length|exactly|with|equal*");
    int end = at_ + lead;
    const bool is_of = lead == 2 && near(1).is("of") && sentence_[end + 1].is("is");
    if (is_of) end += 2;
    end += sentence_.says(end, "exactly|equal to|to");
    const std::optional<Term> amount = lead > 0 ? parse_amount(sentence_, end) : std::nullopt;
    if (!amount || sentence_[end].is_relation()) return;
    if (sentence_.has("decimal|after the", end, end + 3))
      return bound(Side::upper, *amount, false, end);
    if (near().is("equal*|exactly") && read_sum("==", *amount)) return;
    if (!near().is("length*") && !sentence_[end].is(letter_nouns)) return;
    if (near(1).is("of") && !is_of && !amount->is_number()) return;
    for (const Place place : topic_.subjects_before(is_of ? end - 1 : at_, &Field::is_text))
      topic_.add_bound(place, Claim::Kind::length, *amount, false, Claim::Footing::stated);
  }

  void read_same_length() const {
    if (!sentence_.says(at_, "same length|equal length*|lengths are equal")) return;
    const Places places = places_where(topic_.shape, &Field::is_text);
    if (places.size() != 2) return;
    topic_.add({.kind = Claim::Kind::length,
                .place = places[1],
                .term = Term::call("len", {Term::named(topic_[places[0]].name)})});
  }

  /// "a_i = -1 or 1 ≤ a_i ≤ n" lowers the bound that the sentence has set, and leaves 0 out.
  void read_exception() const {
    if (!near().is_name() || !near(1).is("=|is")) return;
    int end = at_ + 2 + near(2).is("either");
    const std::optional<Term> value = parse_term(sentence_, end);
    if (!value || !value->is_number() || !(near(-1).is("or") || sentence_[end].is("or"))) return;
    for (const Place place : topic_.fields_named(Term::of(near()))) {
      const auto bound = std::ranges::find_if(topic_.claims, [&](const Claim& claim) {
        return claim.source == &sentence_ && claim.place == place && claim.kind == Side::lower;
      });
      if (bound == topic_.claims.end() || bound->is_strict) continue;
      const bool leaves_gap = bound->term == value->plus(2);
      if (leaves_gap || bound->term == value->plus(1)) bound->term = *value;
      if (leaves_gap) topic_.add_exclusion(place, value->plus(1));
    }
  }

  /// "c is a lowercase letter", "a character c".
  void read_single_letter() const {
    const std::optional<int> noun = sentence_.find("letter|character|digit", at_, at_ + 5);
    if (!near().is("a|an|one") || !noun ||
        sentence_.has("string|of", clause_around(sentence_, at_).from, *noun))
      return;
    const Token& name = sentence_[*noun + 1];
    Places places = name.is_name() ? topic_.fields_named(Term::of(name)) : Places();
    if (sentence_.has("is|—", at_ - 2, at_)) places = topic_.subjects_before(at_, &Field::is_text);
    std::erase_if(places, [&](Place place) { return !topic_[place].is_text(); });
    for (const Place place : places)
      topic_.add_bound(place, Claim::Kind::length, Term::number(1), false, Claim::Footing::implied);
  }

  /// "an integer of n digits", "an n-digit number", "a number with at most 500 digits".
  void read_digits() const {
    int at = at_;
    const std::optional<Term> amount = parse_amount(sentence_, at);
    if (!amount || !sentence_[at].is("digit|digits") || !sentence_.has("integer|number") ||
        sentence_.has("string|after the|decimal p*|binary") || near(-1).is("^|*|-"))
      return;
    Places places = topic_.subjects_after(at);
    if (places.empty()) places = topic_.subjects_before(at_, std::not_fn(&Field::is_list));
    if (places.empty() || (amount->is_name() && amount->name == topic_[places.back()].letter))
      return;
    topic_.add({.kind = Claim::Kind::long_number, .place = places.back()});
    if (topic_[places.back()].is_text() && !near(-1).is("most|least|than|to|and|exceed*"))
      topic_.add_bound(places.back(), Claim::Kind::length, *amount, false, Claim::Footing::implied);
  }

  Topic topic_;
  const Sentence& sentence_;
  int& at_ = topic_.cursor;
  int summed_up_to_ = 0;
};

}  // namespace

void read_amounts(const Topic& topic) { AmountReader(topic).run(); }

}  // namespace lockstep::drafting
