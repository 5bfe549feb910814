// "The first line contains two integers n and m. Each of the next m lines contains...": a mention
// of a line starts one, a phrase such as "two integers" makes room on it, and names fill that room.
#include <algorithm>
#include <set>

#include "gen/draft/outline.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::string_view number_nouns =
    "integer*|number|numbers|value|values|real|reals|ints|int";
constexpr std::string_view string_nouns = "string|strings|word|words|name|names|token|tokens";
constexpr std::string_view character_nouns = "character*|letter|letters|digit|digits|symbol*|chars";
constexpr std::string_view list_nouns = "permutation|array|sequence|list";
constexpr std::string_view adjectives =
    "space|spaces|separated|single|distinct|different|unique|pairwise|positive|non|negative|"
    "nonnegative|empty|nonempty|more|further|additional|other|lowercase|uppercase|lower|upper|case|"
    "capital|small|english|latin|binary|decimal|floating|point|natural|whole|even|odd|subsequent|"
    "following|next|input|sorted|signed|valued|bracket|whitespace|blank|delimited";

class ProseReader {
 public:
  Outline run(const Statement& statement) {
    for (const Sentence& sentence : statement) {
      if (sentence.section == Section::input) read(sentence);
    }
    finish_line();
    outline_.has_uncounted_tests &= !has_counted_tests_;
    return outline_;
  }

 private:
  const Token& near(int distance = 0) const { return (*sentence_)[at_ + distance]; }

  void read(const Sentence& sentence) {
    sentence_ = &sentence;
    const bool names_file_end = sentence.has("end of file|eof|end of the file");
    const bool is_about_end = names_file_end ||
                              sentence.has("terminat*|end of input|end of the input|ends with") ||
                              (sentence.has("ends|end|last|final|ended") &&
                               sentence.has("zero*|0|- 1") && !sentence.has("≤|<"));
    outline_.ends_with_file |= names_file_end;
    if (is_about_end) outline_.ending += sentence.text();
    outline_.has_uncounted_tests |=
        is_about_end || (sentence.has("several|multiple|many|more|series|sequence|most|up to") &&
                         sentence.has(test_words));
    const bool is_aside = sentence.has("guarantee*|assume|sum of|note that", 0, 5);
    if (is_aside ||
        (is_about_end && !sentence.has("≤|<") && (!known_.empty() || !fields_.empty())) ||
        has_options(sentence))
      return;
    is_line_named_ = false;
    if (implies_tests()) open_tests();
    for (at_ = 0; at_ < sentence.size();) {
      if (take_brackets() || take_lines() || take_line() || take_room() || take_name()) continue;
      ++at_;
    }
    // "an integer (1 ≤ n ≤ 9)", where only the bounds have the name.
    for (const Field& field : std::exchange(bracketed_, {})) declare(field, false);
    note_tests();
  }

  static bool has_options(const Sentence& sentence) {
    return !options_in(sentence).empty() && !sentence.has("lines|first line|second line");
  }

  /// Opens a loop if the line so far is the number of tests.
  void note_tests() {
    const std::optional<int> tests = sentence_->find(test_words);
    const bool is_first = outline_.steps.empty() && !count_ && !fields_.empty();
    const bool counts = sentence_->has("number of|amount of|count of|how many|follow*");
    if (!tests || !is_first || !counts || has_counted_tests_) return;
    if (outline_.has_uncounted_tests && fields_.size() > 1 &&
        fields_[0].offset < (*sentence_)[0].offset &&
        std::ranges::count(sentence_->tokens, fields_[0].letter, &Token::text) == 0)
      return;
    if (sentence_->has("each|every", 0, *tests) && !sentence_->has("number of", *tests - 3, *tests))
      return;
    open_tests();
  }

  /// "The first line contains t. The first line of each test case...".
  bool implies_tests() const {
    if (!outline_.steps.empty() || count_ || fields_.size() != 1 || !fields_[0].is_one_integer())
      return false;
    const std::optional<int> each = sentence_->find("each|every", 0, 6);
    if (!each) return false;
    // "Each farm starts with a line", where the story has its own word for a test.
    const bool is_block = sentence_->says(*each + 2, "starts with a line|begins with a line") > 0 ||
                          sentence_->says(*each - 3, "first line of") > 0;
    return (is_block || sentence_->says(*each + 1, test_words) > 0) &&
           (!outline_.has_uncounted_tests || lower_case(fields_[0].letter) == "t");
  }

  void open_tests() {
    if (fields_[0].letter.empty()) fields_[0].letter = "t";
    const Term count = Term::named(fields_[0].letter);
    start_line(std::nullopt);
    outline_.steps.push_back(Step::open(count));
    outline_.steps.back().has_tests = true;
    has_counted_tests_ = true;
  }

  void finish_line() {
    // "The next two lines contain s and t."
    if (count_ == Term::number(fields_.size()) && fields_.size() > 1 &&
        (!is_each_ || std::ranges::all_of(fields_, &Field::is_list))) {
      for (Field& field : std::exchange(fields_, {})) {
        field.is_doubtful = false;
        outline_.steps.push_back(Step::line({field}));
      }
      count_.reset();
    }
    if (count_) outline_.steps.push_back(Step::open(count_));
    if (!fields_.empty()) outline_.steps.push_back(Step::line(fields_));
    if (count_ && !fields_.empty()) outline_.steps.push_back(Step::close());
    count_.reset();
    fields_.clear();
  }

  void start_line(std::optional<Term> count) {
    for (const Field& field : std::exchange(bracketed_, {})) declare(field, false);
    finish_line();
    count_ = std::move(count);
    is_each_ = sentence_->has("each|ith|every", 0, at_ + 3);
    first_room_ = 0;
    is_line_named_ = true;
  }

  bool take_brackets() {
    int end = at_;
    if (!near().is("(") || (parse_term(*sentence_, end) && (*sentence_)[end].is("lines|integers")))
      return false;
    const int closing = sentence_->closing(at_);
    for (++at_; at_ < closing;) {
      near().is_name() ? bracketed_.push_back(take_field(*sentence_, at_)) : void(++at_);
    }
    return true;
  }

  /// The "n - 1" or "two" at `end`, which moves past it and the adjectives that follow.
  std::optional<Term> take_count(int& end) const {
    std::optional<Term> count;
    if (const auto small = near().small_number();
        near().is("a|an") || (small && near().is_word())) {
      count = Term::number(small.value_or(1));
      ++end;
    } else if (!near(-1).is_relation()) {
      count = parse_term(*sentence_, end);
    }
    while ((*sentence_)[end].is(adjectives) ||
           ((*sentence_)[end].is(",") && (*sentence_)[end - 1].is(adjectives)))
      ++end;
    return count;
  }

  /// "the next n lines", "then m edges follow".
  bool take_lines() {
    int end = at_;
    const std::optional<Term> count = take_count(end);
    const Token& noun = (*sentence_)[end];
    if (!count || !noun.is_plural()) return false;
    if (noun.is(number_nouns) || noun.is(character_nouns) || noun.is("is|contains|denotes"))
      return false;
    const bool is_announced = sentence_->has("next|following|follow*", at_ - 2, at_) ||
                              sentence_->has("follow*", end, end + 3);
    if (!noun.is("lines") && (!is_announced || count->is_number())) return false;
    at_ = end + 1;
    // "A test consists of two lines" only announces them, unless they are all alike.
    const bool are_alike =
        sentence_->has("each contain*|each with|each of|each consist*|each having", at_, at_ + 2);
    if (count->is_number() && !are_alike && sentence_->has("of|in|by|has|contains", end - 3, end) &&
        !sentence_->has("each of", end - 5, end))
      return true;
    const bool is_repeated = count == count_ && (fields_.empty() || near(-3).is("these|those"));
    const bool is_of_tests = has_counted_tests_ && count == outline_.steps[1].count;
    if (!is_repeated) start_line(is_of_tests ? std::nullopt : count);
    is_line_named_ = true;
    return true;
  }

  bool take_line() {
    const bool is_ordinal_alone =
        near().is("second|third") && near(-1).is("the") && near(1).is("contains|has|one|holds");
    if (!near().is("line|lines") && !is_ordinal_alone) return false;
    const bool is_same =
        sentence_->has("each|every|ith|these|such|this|that|same|per|those|which", at_ - 2, at_) ||
        near(1).text == "i";
    const bool is_part = sentence_->has("first|second", at_ - 2, at_);
    const bool is_awaited = count_ && fields_.empty() && !is_part;
    if (!is_awaited && !is_same) start_line(std::nullopt);
    is_line_named_ = true;
    ++at_;
    return true;
  }

  Field::Type type_of(int noun) const {
    const Token& token = (*sentence_)[noun];
    if (token.is(string_nouns) || token.is(character_nouns)) return Field::Type::text;
    if (sentence_->has("real*|floating|decimal", at_, noun + 1)) return Field::Type::real;
    return token.is("int*") ? Field::Type::integer : Field::Type::unknown;
  }

  /// "two integers", "n characters", "the string".
  bool take_room() {
    int end = at_;
    std::optional<Term> count = take_count(end);
    const Token& noun = (*sentence_)[end];
    if (near().is("length|size") && !fields_.empty()) return take_length();
    // "The next line has n heights."
    const bool is_counted = count && !count->is_number() && noun.is_plural() && is_line_named_ &&
                            fields_.empty() && near(-1).is("are|contain*|with|has|holds");
    if (!noun.is(number_nouns) && !noun.is(string_nouns) && !noun.is(character_nouns) &&
        !noun.is(list_nouns) && !is_counted)
      return false;
    const Field room{.type = type_of(end),
                     .is_list = noun.is(list_nouns),
                     .is_doubtful = !is_line_named_ && !fields_.empty(),
                     .offset = noun.offset};
    const bool is_limit = sentence_->has("most|least|than|to|and|exceed*", at_ - 1, at_) &&
                          noun.is(character_nouns) && count != Term::number(1);
    const bool is_of_last = sentence_->has("of", at_ - 2, at_) && !fields_.empty() &&
                            (fields_.back().is_list || fields_.back().is_text());
    for (at_ = end + 1; near().is("number*|value*") || near().is(":");) ++at_;
    announced_ = {.type = room.type, .offset = near().offset};
    // The A and B of "a string of the letters A and B" are no fields.
    if (!count && noun.is_plural() && noun.is(character_nouns) && near().index.empty() &&
        !fields_.empty() && fields_.back().is_text())
      announced_ = {};
    // "the student's name" is a field too, though it has no article.
    if (!count && noun.is("name|word") && !near().is_name() && is_line_named_ && fields_.empty())
      count = Term::number(1);
    if (!count || is_limit || (near().is("of") && noun.is("number"))) return true;
    is_of_last ? describe_last(*count, noun) : add_room(room, *count, noun);
    return true;
  }

  /// "a string of n letters", "a list of n integers".
  void describe_last(const Term& count, const Token& noun) {
    Field& last = fields_.back();
    if (noun.is(character_nouns)) {
      last.type = Field::Type::text;
      last.is_list = false;
    }
    (last.is_list ? last.length : last.characters) = count;
  }

  void add_room(Field room, const Term& count, const Token& noun) {
    if (near().is_name()) first_room_ = fields_.size();
    if (noun.is(character_nouns) && !(count.is_number() && near().is_name())) {
      room.characters = count;
      const bool is_about_last = !fields_.empty() && fields_.back().is_text() &&
                                 !fields_.back().characters && count != Term::number(1);
      is_about_last ? describe_last(count, noun) : fields_.push_back(room);
      first_room_ = std::min(first_room_, fields_.size() - 1);
    } else if (count.is_number() && count.value <= 8) {
      if (noun.is(character_nouns)) room.characters = Term::number(1);
      fields_.insert(fields_.end(), static_cast<std::size_t>(std::max<Number>(count.value, 0)),
                     room);
    } else {
      room.is_list = true;
      room.length = count;
      fields_.push_back(room);
    }
  }

  /// "of length n", but not "n, the length of the array".
  bool take_length() {
    int end = at_ + 1 + near(1).is("exactly");
    const std::optional<Term> length =
        near(-1).is("of|has|with") ? parse_term(*sentence_, end) : std::nullopt;
    Field& last = fields_.back();
    if (!length || (!last.is_list && !last.is_text())) return false;
    (last.is_list ? last.length : last.characters) = length;
    at_ = end;
    return true;
  }

  bool take_name() {
    const bool follows_noun = announced_.offset == near().offset;
    if (!near().is_name()) {
      // In "integers n (...), m and 1 ≤ k", the noun holds for each name.
      if (follows_noun && (near().is(",|and|-|≤|<|*|^|{|}") || near().is_number()))
        announced_.offset = near(1).offset;
      return false;
    }
    const bool is_bound = near(1).is("or") || near(-1).is("or") ||
                          (near(-1).is_relation() && !near(1).is_relation() && !near(1).is(","));
    Field field = take_field(*sentence_, at_);
    if (follows_noun) field.type = announced_.type;
    if (!is_bound) declare(field, follows_noun && is_line_named_ && !near().is_relation());
    if (follows_noun && !is_bound)
      announced_.offset =
          near().is("(") ? (*sentence_)[sentence_->closing(at_) + 1].offset : near().offset;
    return true;
  }

  /// A name that is known already is a new field only where the text says that it is one.
  void declare(Field field, bool is_certain) {
    const auto is_same = [&](const Field& other) {
      return other.letter == field.letter && (other.index == field.index || other.is_list);
    };
    if (const auto same = std::ranges::find_if(fields_, is_same); same != fields_.end()) return;
    const auto room = std::ranges::find(fields_.begin() + std::min(first_room_, fields_.size()),
                                        fields_.end(), "", &Field::letter);
    const bool is_new = !known_.contains(field.letter + field.index) &&
                        !known_.contains(field.letter) && field.letter != "i" &&
                        field.letter != "j";
    if (!is_new && !is_certain) return;
    if (room != fields_.end()) {
      fill(room, field);
    } else {
      field.is_doubtful = !is_certain && !(is_line_named_ && fields_.empty());
      fields_.push_back(field);
    }
    known_.insert(field.letter + field.index);
  }

  void fill(std::vector<Field>::iterator room, const Field& field) {
    room->letter = field.letter;
    room->index = room->is_list ? "" : field.index;
    room->first_index = field.first_index;
    if (!field.is_list) return;
    if (room->is_text() && room->characters) return;
    if (!room->is_list) fields_.erase(room + 1, fields_.end());
    room->is_list = true;
    if (!room->length) room->length = field.length;
  }

  Outline outline_;
  const Sentence* sentence_ = nullptr;
  int at_ = 0;
  /// The line that is being described, and how many times it comes.
  std::vector<Field> fields_;
  std::optional<Term> count_;
  /// The type that a noun gives to a name, should one stand at that offset.
  Field announced_;
  std::vector<Field> bracketed_;
  std::set<std::string> known_;
  /// Where the latest noun made room.
  std::size_t first_room_ = 0;
  bool is_each_ = false;
  bool is_line_named_ = false;
  bool has_counted_tests_ = false;
};

}  // namespace

Outline read_prose(const Statement& statement) { return ProseReader().run(statement); }

}  // namespace lockstep::drafting
