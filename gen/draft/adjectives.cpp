// Rules that one word states: positive, even, distinct, sorted, a permutation.
#include <fmt/format.h>

#include <algorithm>

#include "gen/draft/clauses.hpp"
#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::string_view tuple_nouns =
    "point*|pair*|position*|location*|coordinates|cell*|square*|segment*|interval*|place*|spot";
/// The generator finds a multiple only by trying.
constexpr Number max_divisor = 10;

bool is_any_field(const Field& /*field*/) { return true; }

class AdjectiveReader {
 public:
  explicit AdjectiveReader(const Topic& topic) : topic_(topic), sentence_(topic.sentence) {}

  void run() {
    for (; topic_.goes_on(); ++at_) {
      read_sign();
      if (sentence_.hedges(at_)) continue;
      read_remainder();
      read_distinct();
      read_order();
      read_kind();
    }
  }

 private:
  const Token& near(int distance = 0) const { return topic_.near(distance); }

  /// What an adjective is about: "n distinct integers a_i", or "the a_i are distinct".
  Places described(const Suits& suits) const {
    if (sentence_.has("are|be|is|being|all", at_ - 3, at_) || near(-1).is(","))
      return topic_.subjects_before(at_, suits);
    return near(-1).is("of") ? Places() : topic_.subjects_after(at_);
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
    if (sentence_.has("sum|product|total", at_ - 6, at_)) return;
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

  void read_distinct() const {
    const bool is_denial =
        (sentence_.says(at_, "no two|no duplicate*|no repeat*") > 0 &&
         sentence_.has("same|equal|coincide|identical|share*|duplicate*|repeat*")) ||
        (near().is("no") && near(1).is("word|name|string|number|value|integer|point") &&
         sentence_.has("more than once|twice", at_));
    if (!is_denial && !near().is("distinct|different|unique")) return;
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
    if ((!is_weak && !rises) || sentence_.has("descending|non increasing|in decreasing")) return;
    Places places = topic_.subjects_before(at_, &Field::is_numeric);
    if (const Places after = topic_.subjects_after(at_); !after.empty()) places = after;
    if (places.empty()) return;
    const Place place = topic_[places.back()].is_list ? places.back() : places.front();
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
    if (places.empty()) places = topic_.subjects_before(at_, suits);
    prefer_lists(places);
    for (const Place place : places) {
      if (!is_balanced && !topic_[place].is_list && topic_.shape[place.step].fields.size() == 1 &&
          place.step < 3)
        continue;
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
