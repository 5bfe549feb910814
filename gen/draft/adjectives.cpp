// Rules that one word states: positive, even, distinct, sorted, a permutation.
#include <fmt/format.h>

#include <algorithm>

#include "gen/draft/clauses.hpp"
#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::string_view tuple_nouns =
    "point*|pair*|position*|location*|coordinates|cell*|square*|segment*|interval*|place*|spot";
constexpr std::string_view measures =
    "length*|size*|number|count|amount|index|indices|position*|bounds|ends";
/// The generator finds a multiple only by trying.
constexpr Number max_divisor = 10;

bool is_any_field(const Field& /*field*/) { return true; }

class AdjectiveReader {
 public:
  explicit AdjectiveReader(const Topic& topic) : topic_(topic), sentence_(topic.sentence) {}

  void run() {
    for (; topic_.goes_on(); ++at_) {
      if (topic_.is_about_derived()) continue;
      read_sign();
      if (sentence_.hedges(at_) || is_supposed()) continue;
      read_remainder();
      read_distinct();
      read_order();
      read_kind();
    }
  }

 private:
  const Token& near(int distance = 0) const { return topic_.near(distance); }

  /// "if the values are distinct", "the array is not sorted".
  bool is_supposed() const {
    return sentence_.has("if|when|whether|unless", clause_around(sentence_, at_).from, at_) ||
           near(-1).is("not") || sentence_.says(at_ - 2, "not all|not a") > 0;
  }

  /// In "n, the length of the sorted array", it is not n that is sorted.
  bool is_of_measured() const {
    int at = at_;
    while (sentence_[at - 1].is_word() && !sentence_[at - 1].is("is|are|be|form*|contain*|given"))
      --at;
    const std::optional<int> measure = sentence_.find(measures, at, at_);
    return measure && sentence_[*measure + 1].is("of|in") && !sentence_.has("order", at_, at_ + 3);
  }

  /// The fields before an adjective. "The length of s is even" is not about the latest number.
  Places subjects(const Suits& suits) const {
    if (is_of_measured()) return {};
    const bool names_other = near(-1).is("is|are") && near(-2).is_name() &&
                             !topic_.fields_named(Term::of(near(-2))).empty();
    Places places = topic_.subjects_before(at_, names_other ? is_any_field : suits);
    std::erase_if(places, [&](Place place) { return !suits(topic_[place]); });
    return places;
  }

  /// What an adjective is about: "n distinct integers a_i", "the a_i are distinct", or "d is the
  /// limit, a positive integer".
  Places described(const Suits& suits) const {
    if (sentence_.has("are|be|is|being|all|both", at_ - 3, at_) || near(-1).is(","))
      return subjects(suits);
    if (near(-1).is("of")) return {};
    const Places after = topic_.subjects_after(at_);
    const bool is_apposed =
        near(-1).is("a|an|two|three") && near(-2).is(",|—|(|:") && topic_.names_field(at_);
    return after.empty() && is_apposed ? subjects(suits) : after;
  }

  /// Whether it is one number of a test, and so not of a list or a column.
  bool is_once_in_test(Place place) const {
    const std::optional<int> loop = innermost_loop(topic_.shape, place.step);
    return loop && topic_.shape[*loop].has_tests && topic_[place].is_one_integer();
  }

  /// What is said of a line "k a_1 … a_k" is not said of k.
  void prefer_lists(Places& places) const {
    const auto is_list = [&](Place place) { return topic_[place].is_list; };
    if (std::ranges::any_of(places, is_list)) std::erase_if(places, std::not_fn(is_list));
  }

  void read_sign() const {
    const bool is_positive = near().is("positive|natural");
    const bool is_nonzero = sentence_.says(at_, "nonzero|non zero") > 0;
    if (!is_positive && !is_nonzero && !sentence_.says(at_, "nonnegative|non negative")) return;
    for (const Place place : described(&Field::is_numeric)) {
      if (topic_[place].is_text()) continue;
      if (is_nonzero) {
        topic_.add_exclusion(place, Term::number(0));
      } else {
        topic_.add_bound(place, Claim::Kind::lower, Term::number(0), is_positive,
                         Claim::Footing::implied);
      }
    }
  }

  /// "even", "odd", "a multiple of 3".
  void read_remainder() const {
    const bool is_multiple = sentence_.says(at_, "multiple of|divisible by") > 0 &&
                             near(2).is_number() && near(2).value <= max_divisor &&
                             !near(3).is("^|*");
    if (!is_multiple && !near().is("even|odd")) return;
    if (sentence_.has("if|when|whether|sum|not", 0, at_)) return;
    const bool is_predicate = sentence_.has("is|are|be|always", at_ - 2, at_);
    if (is_predicate ? !topic_.names_field(at_) : !sentence_.has("integer*|number*", at_, at_ + 3))
      return;
    for (const Place place : described(&Field::is_numeric)) {
      if (!topic_[place].is_one_integer()) continue;
      topic_.add(
          {.kind = Claim::Kind::where,
           .place = {place.step, 0},
           .text = fmt::format("{} % {} {} 0", topic_[place].name, is_multiple ? near(2).text : "2",
                               near().is("odd") ? "!=" : "==")});
    }
  }

  /// "no two are equal", "no name appears twice", "each name appears at most once".
  bool denies_repeats() const {
    if (sentence_.says(at_, "no two|no duplicate*|no repeat*") > 0)
      return sentence_.has("same|equal|coincide|identical|share*|duplicate*|repeat*");
    if (!near(1).is(item_nouns) && !near(1).is_name()) return false;
    return near().is("no") ? sentence_.has("more than once|twice", at_)
                           : near().is("each|every") && sentence_.has(occurs_once, at_, at_ + 7);
  }

  /// "The solution is unique" and "adjacent cells differ" do not compare all values.
  bool compares_all() const {
    const Clause clause = clause_around(sentence_, at_);
    if (sentence_.has("adjacent|consecutive|neighbo*|successive", clause.from, clause.to))
      return false;
    return !near(-1).is("is") || sentence_.has("each|every", 0, at_) || near(-2).is_name();
  }

  void read_distinct() const {
    const bool is_denial = denies_repeats();
    if ((!is_denial && !near().is("distinct|different|unique")) || !compares_all()) return;
    const bool is_mutual = sentence_.says(at_ + 1, "from each other|from one another") > 0;
    if ((near(1).is("from|way*") && !is_mutual) || sentence_.has("edge*|road*|path*", 0, at_ + 3) ||
        sentence_.has("other than|except|at least", at_ - 8, at_ + 4))
      return;
    const int last = clause_around(sentence_, at_).to - 1;
    Places places = sentence_.has("name|names|word|words|strings", at_ - 4)
                        ? topic_.subjects_before(sentence_.size() - 1, &Field::is_text)
                    : is_denial ? topic_.subjects_before(last, is_any_field)
                                : described(is_any_field);
    prefer_lists(places);
    if (places.empty()) return;
    if (is_denial && sentence_.has("or", at_, last) && topic_.names_field(last)) {
      // "No two have the same x or y."
      for (int at = at_; at <= last; ++at) {
        if (sentence_[at].is_name())
          topic_.add_distinct(topic_.fields_named(Term::of(sentence_[at])));
      }
      return;
    }
    add_distinct(places, is_denial);
  }

  /// Over the rounds of a loop, or within a line.
  void add_distinct(Places places, bool is_denial) const {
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
    if (is_across && !is_once_in_test(places[0])) return topic_.add_distinct(places);
    if (places.size() < 2) return;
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
    if ((!is_weak && !rises) || sentence_.has("descending|non increasing|in decreasing")) return;
    Places places = subjects(&Field::is_numeric);
    if (const Places after = topic_.subjects_after(at_); !after.empty()) places = after;
    // "sorted by y_i", "in increasing order of their indices".
    const int key = sentence_.find("of|by", at_, at_ + 5).value_or(sentence_.size()) + 1;
    if (sentence_[key].is_name()) places = topic_.fields_named(Term::of(sentence_[key]));
    if (places.empty() || sentence_.has("index|indices", key, key + 2)) return;
    const Place place = topic_[places.back()].is_list ? places.back() : places.front();
    if (is_once_in_test(place)) return;
    topic_.add({.kind = Claim::Kind::property, .place = place, .text = "sorted"});
    if (near(-1).is("strictly") || (rises && near().is("increasing")))
      topic_.add({.kind = Claim::Kind::property, .place = place, .text = "distinct"});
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
    if (places.empty()) places = subjects(suits);
    prefer_lists(places);
    for (const Place place : places) {
      // A column is a permutation only where it is said to be one.
      const bool is_said = has_each_once || sentence_.has("is|are|be|form*", at_ - 3, at_);
      if (!is_balanced && !topic_[place].is_list && !is_said) continue;
      topic_.add({.kind = Claim::Kind::property,
                  .place = place,
                  .text = is_balanced ? "brackets" : "permutation"});
    }
  }

  Topic topic_;
  const Sentence& sentence_;
  int& at_ = topic_.cursor;
};

}  // namespace

void read_adjectives(const Topic& topic) { AdjectiveReader(topic).run(); }

}  // namespace lockstep::drafting
