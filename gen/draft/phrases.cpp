// Bounds and rules that are put in words.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "gen/draft/claim.hpp"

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
constexpr std::string_view tuple_nouns =
    "point*|pair*|position*|location*|coordinates|cell*|square*|segment*|interval*|place*|spot";

constexpr std::string_view inexpressible_rules =
    "collinear|coprime|prime|divisible|divides|overlap*|intersect*|disjoint|symmetric|palindrom*";

bool is_number_field(const Field& field) { return !field.is_text(); }
bool is_any_field(const Field& /*field*/) { return true; }

class PhraseReader {
 public:
  explicit PhraseReader(const Topic& topic) : topic_(topic), sentence_(topic.sentence) {}

  void run() {
    for (at_ = 0; at_ < sentence_.size(); ++at_) {
      // The rest is a promise about the output.
      if (near().is("answer*|result|output")) return;
      if (read_range() || read_comparative()) continue;
      if (near().is(inexpressible_rules) && sentence_.has("is|are|be|no|not", at_ - 4, at_))
        topic_.add({.kind = Claim::Kind::inexpressible});
      read_length();
      read_same_length();
      read_single_letter();
      read_sign();
      if (sentence_.has("necessarily|may|might|can|need not|not guaranteed", at_ - 5, at_) &&
          !sentence_.has("assume", at_ - 5, at_))
        continue;
      read_distinct();
      read_order();
      read_kind();
    }
  }

 private:
  const Token& near(int distance = 0) const { return sentence_[at_ + distance]; }

  std::optional<Term> take_amount(int& at) const {
    if (sentence_[at].is_word() && sentence_[at].small_number())
      return Term::number(*sentence_[at++].small_number());
    return parse_term(sentence_, at);
  }

  /// "between 1 and 9", "from 1 to n", "in the range [0, 9)", "∈ [1, n]".
  bool read_range() {
    const int lead =
        near().is("of") && near(2).is("to")
            ? 1
            : sentence_.says(at_, "between|from|in the range|in range|range of|interval|∈");
    if (lead == 0 || sentence_.has("numbered|indexed|labeled|labelled", at_ - 3, at_)) return false;
    int end = at_ + lead + sentence_[at_ + lead].is("from|of");
    const bool is_bracketed = sentence_[end].is("[");
    const std::optional<Term> low = take_amount(end += is_bracketed);
    if (!low || !sentence_[end].is(is_bracketed ? ",|…" : "and|to|through|…")) return false;
    const std::optional<Term> high = take_amount(++end);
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
      const std::optional<Term> amount = length > 0 ? take_amount(end) : std::nullopt;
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
    // "at most 5 times" and its like count something else.
    if (!is_length && sentence_[end].is_word() &&
        !sentence_[end].is("and|inclusive*|in|by|each|denot*|represent*|which|that|where|for|the"))
      return;
    Places places = subjects(is_length ? &Field::is_text : nullptr);
    // The length of a road, say.
    if (places.empty() && !sentence_[end].is(letter_nouns)) places = subjects(nullptr);
    const bool is_absolute = sentence_.has("absolute|magnitude|modulus");
    for (const Place place : places) {
      topic_.add_bound(place, side, amount, is_strict, footing);
      if (!is_absolute || side != Side::upper) continue;
      topic_.add_bound(place, Side::lower,
                       Term::binary(Term::Op::subtract, Term::number(0), amount), is_strict,
                       footing);
    }
  }

  Places subjects(bool (Field::*only)() const) const {
    if (only) return topic_.subjects_before(at_, only);
    const bool is_sweeping =
        sentence_.has(
            "all numbers|all values|all integers|all input|all the numbers|all other|"
            "every number|all the integers|all coordinates",
            0, at_) &&
        !topic_.names_field(at_);
    if (!is_sweeping) return topic_.subjects_before(at_, is_number_field);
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
    if (has_term || !sentence_.has("length*|characters|letters", *sum, at_)) return true;
    for (const Place place : topic_.subjects_before(at_, &Field::is_text))
      topic_.add_sum(
          Term::named(topic_[place].letter.empty() ? topic_[place].name : topic_[place].letter),
          relation, amount);
    return true;
  }

  /// "of length N", "exactly 2 decimals", "the sum of a equals m".
  void read_length() {
    const int lead = sentence_.says(at_, "length is|length of|lengths|length|exactly|with|equal*");
    int end = at_ + lead;
    const bool is_of = lead == 2 && near(1).is("of") && sentence_[end + 1].is("is");
    if (is_of) end += 2;
    end += sentence_.says(end, "exactly|equal to|to");
    const std::optional<Term> amount = lead > 0 ? take_amount(end) : std::nullopt;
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
    Places places = all_places(topic_.shape);
    std::erase_if(places, [&](Place place) { return !topic_[place].is_text(); });
    if (places.size() != 2) return;
    topic_.add({.kind = Claim::Kind::length,
                .place = places[1],
                .term = Term::call("len", {Term::named(topic_[places[0]].name)})});
  }

  /// "c is a lowercase letter".
  void read_single_letter() const {
    if (!sentence_.says(at_, "is a|is an|is one|is either a") ||
        !sentence_.has("letter|character|digit", at_, at_ + 6) ||
        sentence_.has("string|of", 0, at_ + 4))
      return;
    for (const Place place : topic_.subjects_before(at_, &Field::is_text))
      topic_.add_bound(place, Claim::Kind::length, Term::number(1), false, Claim::Footing::implied);
  }

  /// What an adjective is about: "n distinct integers a_i", or "the a_i are distinct".
  Places described(bool (*suits)(const Field&)) const {
    if (sentence_.has("are|be|is|being|all", at_ - 3, at_) || near(-1).is(","))
      return topic_.subjects_before(at_, suits);
    return sentence_.has("of", at_ - 1, at_) ? Places() : topic_.subjects_after(at_);
  }

  void read_sign() const {
    if (near().is("even|odd") && near(-1).is("is|be|an|always")) {
      const Places places = near(1).is("integer|number") && !near(-2).is("is")
                                ? topic_.subjects_after(at_)
                                : topic_.subjects_before(at_, is_number_field);
      for (const Place place : places) {
        if (sentence_.has("if|when|whether", 0, at_)) continue;
        if (topic_[place].is_list || !topic_.names_field(std::min(at_ + 3, sentence_.size()))) {
          topic_.add({.kind = Claim::Kind::inexpressible});
          continue;
        }
        topic_.add({.kind = Claim::Kind::where,
                    .place = {place.step, 0},
                    .text = topic_[place].name + (near().is("even") ? " % 2 == 0" : " % 2 != 0")});
      }
    }
    const bool is_positive = near().is("positive|natural");
    if (!is_positive && !sentence_.says(at_, "nonnegative|non negative")) return;
    for (const Place place : described(is_number_field)) {
      if (!topic_[place].is_text())
        topic_.add_bound(place, Side::lower, Term::number(0), is_positive, Claim::Footing::implied);
    }
  }

  void read_distinct() const {
    const bool is_denial =
        (sentence_.says(at_, "no two|no duplicate*|no repeat*") > 0 &&
         sentence_.has("same|equal|coincide|identical|share*|duplicate*|repeat*")) ||
        (near().is("no") && near(1).is("word|name|string|number|value|integer|point") &&
         sentence_.has("more than once|twice", at_));
    if (!is_denial && !near().is("distinct|different|unique")) return;
    if (near(1).is("from|way*") || sentence_.has("edge*|road*|path*", 0, at_ + 3)) return;
    Places places = is_denial ? topic_.subjects_before(sentence_.size() - 1, is_any_field)
                              : described(is_any_field);
    if (sentence_.has("name|names|word|words|strings", at_ - 4))
      places = topic_.subjects_before(sentence_.size() - 1, &Field::is_text);
    if (places.empty()) return;
    const int step = places.back().step;
    const bool is_tuple = sentence_.has(tuple_nouns) || sentence_.has("(", at_ - 8, at_);
    const bool is_of_rounds = sentence_.has("are|be", at_ - 3, at_) && !topic_.names_field(at_);
    const bool is_across = is_tuple || is_of_rounds || is_denial || places.size() == 1 ||
                           topic_[places[0]].is_list || places[0].step != step;
    if (is_tuple && places.size() > 2) {
      // A point is its first two numbers, whatever else is on its line.
      std::erase_if(places, [&](Place place) { return topic_[place].is_text(); });
      if (places.size() > 2 && lower_case(topic_[places[2]].letter) != "z" &&
          !sentence_.has("triple*"))
        places.resize(2);
    }
    if (is_across) return topic_.add_distinct(places);
    std::vector<std::string> names;
    for (const Place place : places) names.push_back(topic_[place].name);
    topic_.add({.kind = Claim::Kind::where,
                .place = {step, 0},
                .text = names.size() == 2 ? names[0] + " != " + names[1]
                                          : fmt::format("distinct({})", fmt::join(names, ", "))});
  }

  void read_order() const {
    const bool is_weak = sentence_.says(at_, "non decreasing|nondecreasing|sorted") > 0;
    const bool rises = near().is("increasing|ascending|chronological") && !near(-1).is("non");
    const bool falls = sentence_.says(at_, "descending|non increasing|nonincreasing") > 0 ||
                       (near().is("decreasing") && !near(-1).is("non"));
    if (falls) topic_.add({.kind = Claim::Kind::inexpressible});
    if ((!is_weak && !rises) || sentence_.has("descending|non increasing|in decreasing")) return;
    Places places = topic_.subjects_before(at_, is_number_field);
    if (const Places after = topic_.subjects_after(at_); !after.empty()) places = after;
    if (places.empty()) return;
    const Place place = topic_[places.back()].is_list ? places.back() : places.front();
    topic_.add({.kind = Claim::Kind::option, .place = place, .text = "sorted"});
    if (near(-1).is("strictly") || (rises && near().is("increasing")))
      topic_.add({.kind = Claim::Kind::option, .place = place, .text = "distinct"});
  }

  void read_kind() const {
    const bool is_balanced =
        near().is("balanced|regular|correct|valid") && near(1).is("bracket*|parenthes*");
    const bool has_each_once =
        sentence_.says(at_, "exactly once") > 0 && sentence_.has("each|every|all");
    if (!near().is("permutation*") && !is_balanced && !has_each_once) return;
    if (has_each_once && !sentence_.has("integer*|number*|value*")) return;
    const auto suits = [&](const Field& field) { return field.is_text() == is_balanced; };
    Places places = topic_.subjects_after(at_);
    std::erase_if(places, [&](Place place) { return !topic_[place].is_list; });
    if (has_each_once) places = topic_.subjects_before(at_, &Field::is_list);
    if (places.empty()) places = topic_.subjects_before(at_, suits);
    if (std::ranges::any_of(places, [&](Place place) { return topic_[place].is_list; }))
      std::erase_if(places, [&](Place place) { return !topic_[place].is_list; });
    for (const Place place : places) {
      if (!is_balanced && !topic_[place].is_list && topic_.shape[place.step].fields.size() == 1 &&
          place.step < 3)
        continue;
      topic_.add({.kind = Claim::Kind::option,
                  .place = place,
                  .text = is_balanced ? "brackets" : "permutation"});
    }
  }

  const Topic& topic_;
  const Sentence& sentence_;
  int at_ = 0;
  int summed_up_to_ = 0;
};

}  // namespace

void read_phrases(const Topic& topic) { PhraseReader(topic).run(); }

}  // namespace lockstep::drafting
