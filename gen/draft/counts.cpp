// How often a character, a value or a kind of query must occur.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "gen/draft/spelling.hpp"
#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::string_view quantifiers = "exactly|only one|at least|at most";

bool may_be_character(const Token& token) {
  return token.is_literal() || (token.is_name() && token.index.empty());
}

class CountReader {
 public:
  explicit CountReader(const Topic& topic) : topic_(topic), sentence_(topic.sentence) {}

  void run() {
    for (; topic_.goes_on(); ++at_) {
      if (!take_quantity()) continue;
      if (sentence_.has(query_words) || sentence_.has("type")) {
        count_queries();
      } else {
        for (const Place place : places_where(topic_.shape, &Field::is_text))
          count_characters(place);
      }
      count_values();
    }
  }

 private:
  /// "exactly one", "at least twice", "exactly K occurrences of".
  bool take_quantity() {
    if (!sentence_.says(at_, quantifiers)) return false;
    const Token& lead = topic_.near(1);
    relation_ = lead.is("least") ? ">=" : lead.is("most") ? "<=" : "==";
    from_ = at_ + 1 + lead.is("least|most");
    const Token& first = sentence_[from_];
    if (first.is("once|twice")) {
      amount_ = Term::number(first.is("once") ? 1 : 2);
      from_ = start_of_subject();
      to_ = at_;
      return true;
    }
    const std::optional<Term> amount = parse_amount(sentence_, from_);
    if (!amount) return false;
    amount_ = *amount;
    to_ = sentence_.find(quantifiers, from_).value_or(sentence_.size());
    // Most other amounts are lengths.
    return (relation_ != "<=" && first.is("one")) || sentence_.says(at_, "exactly 1") > 0 ||
           sentence_[from_].is("occurrence*") || sentence_[from_].is_literal();
  }

  /// Where the last "S and G" so far starts.
  int start_of_subject() const {
    int at = at_;
    while (at > 0 && !may_be_character(sentence_[at])) --at;
    while (may_be_character(sentence_[at - 1]) || sentence_[at - 1].is(",|and")) --at;
    return at;
  }

  void require(const std::string& count, int step, const Term& counted = {}) const {
    const std::optional<Term> amount = bound_at(amount_, topic_.shape, {step + 1, 0});
    if (!amount) return;
    topic_.add({.kind = Claim::Kind::require,
                .place = {step, 0},
                .term = counted,
                .text = fmt::format("{} {} {}", count, relation_, to_text(*amount))});
  }

  /// "at least one query of type 2 or 3", "at least one query of each type".
  void count_queries() const {
    const Shape& shape = topic_.shape;
    const auto option = std::ranges::find_if(shape, &Step::is_option);
    const bool is_of_queries = to_ == at_ || sentence_.has(query_words, from_, from_ + 4) ||
                               sentence_.has("of them|of type|of the", from_, from_ + 1);
    if (option == shape.end() || !is_of_queries || sentence_.has("before|preced*|after|when|if"))
      return;
    const int close = end_of_loop(shape, static_cast<int>(option - shape.begin()) - 1);
    const auto count_of = [](const std::string& tag) {
      return fmt::format("count({}, {})", tag_name, parse_integer(tag) ? tag : quoted_token(tag));
    };
    std::vector<std::string> counts;
    for (const std::string& tag : topic_.tags(to_ == at_ ? 0 : from_))
      counts.push_back(count_of(tag));
    if (sentence_.has("each type|each kind|every type")) {
      counts.clear();
      for (auto each = option; each->is_option(); ++each) counts.push_back(count_of(each->tag));
    } else if (counts.size() > 1 && sentence_.has("or")) {
      counts = {fmt::format("{}", fmt::join(counts, " + "))};
    }
    for (const std::string& count : counts) require(count, close, Term::named(tag_name));
  }

  void count_characters(Place place) const {
    const Field& field = topic_[place];
    if (field.is_list || !topic_.is_about_string(place)) return;
    const bool is_grid = place.step > 1 && topic_.shape[place.step - 1].opens() &&
                         topic_.shape[place.step + 1].closes();
    std::set<std::string> counted;
    for (int at = from_; at < to_; ++at) {
      const Token& token = sentence_[at];
      const char named = named_character(sentence_, at);
      if (!named && !may_be_character(token) && !token.is_number()) continue;
      const std::string character = named ? std::string(1, named) : token.text;
      const auto has_it = [&](std::string_view seen) { return seen.find(character) != seen.npos; };
      if (character.size() == 1 && std::ranges::any_of(field.seen, has_it) &&
          counted.insert(character).second)
        require(fmt::format("count({}, {})", field.name, quoted_token(character)),
                place.step + is_grid);
    }
  }

  /// "at least one A_i is 1", "at least one i such that T_i = 3".
  void count_values() const {
    for (int at = from_; at < to_; ++at) {
      int end = at + 1 + sentence_.says(at + 1, "is equal to|equal to|equals|is|=");
      if (!sentence_[at].is_name() || end == at + 1) continue;
      const std::optional<Term> value = parse_amount(sentence_, end);
      if (!value || !value->is_number() || sentence_[end].is("or|and|,")) continue;
      for (const Place place : topic_.fields_named(Term::of(sentence_[at]))) {
        const Field& field = topic_[place];
        const std::optional<int> loop = innermost_loop(topic_.shape, place.step);
        if (field.is_text() || (!field.is_list && !loop)) continue;
        // A matrix is counted whole.
        const bool is_row = loop && sentence_[at].index.find('j') != std::string::npos;
        require(fmt::format("count({}, {})", field.name, to_text(*value)),
                field.is_list && !is_row ? place.step : end_of_loop(topic_.shape, *loop));
      }
    }
  }

  Topic topic_;
  const Sentence& sentence_;
  int& at_ = topic_.cursor;
  std::string_view relation_;
  Term amount_;
  /// The tokens that say what is counted.
  int from_ = 0;
  int to_ = 0;
};

}  // namespace

void read_counts(const Topic& topic) { CountReader(topic).run(); }

}  // namespace lockstep::drafting
