// Queries that fill and empty a set, a stack or a queue, and the promises about what it holds.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gen/draft/outline.hpp"
#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::string_view adding_words =
    "+|add|adds|insert|inserts|push|pushes|join|joins|append|appends|enqueue|put|puts|arrives";
constexpr std::string_view removing_words =
    "-|remove|removes|delete|deletes|del|erase|erases|pop|pops|leaves|withdraw|dequeue|discard";

/// Steps of the shape.
using Options = std::set<int>;

class ContainerReader {
 public:
  ContainerReader(const Statement& statement, const Shape& shape, Claims& claims)
      : shape_(shape), claims_(claims) {
    Options current;
    for (const Sentence& sentence : statement) {
      if (!about_.empty() && about_.back().first->section != sentence.section) current.clear();
      if (const Options named = options_named_in(sentence); !named.empty()) current = named;
      about_.emplace_back(&sentence, current.size() == 1 ? current : Options());
      is_multiset_ |= sentence.has("multiset|multi set|copy|copies|occurrence*");
    }
    for (int step = 0; step < std::ssize(shape); ++step) {
      if (shape[step].is_option()) find_role(step);
    }
  }

  void run() const {
    // A list before the queries is what the container starts with, in ways that vary.
    if (!is_understood_ || adders_.empty() || removers_.empty() ||
        !places_where(shape_, &Field::is_list).empty())
      return;
    for (const auto& [sentence, options] : about_) {
      if (!sentence->promises() && !sentence->specifies()) continue;
      for (Topic topic{*sentence, shape_, claims_}; topic.goes_on(); ++topic.cursor) {
        if (sentence->has("if|whether|may|might", 0, topic.cursor) && !sentence->promises()) break;
        read_membership(topic, options);
        read_size(topic, options);
      }
    }
  }

 private:
  Options options_named_in(const Sentence& sentence) const {
    std::vector<std::string> tags = Topic{sentence, shape_, claims_}.tags();
    for (const Step& option : options_in(sentence)) tags.push_back(option.tag);
    Options named;
    for (int step = 0; step < std::ssize(shape_); ++step) {
      if (shape_[step].is_option() && std::ranges::count(tags, shape_[step].tag) > 0)
        named.insert(step);
    }
    return named;
  }

  /// From its tag, or else from the first such verb that explains it.
  void find_role(int step) {
    Token verb{.key = lower_case(shape_[step].tag)};
    for (const auto& [sentence, options] : about_) {
      if (!options.contains(step)) continue;
      is_understood_ &= !sentence->has("clear*|remove* all|delete* all|erase* all");
      for (const Token& token : sentence->tokens) {
        if (token.is_word() && !verb.is(adding_words) && !verb.is(removing_words)) verb = token;
      }
    }
    if (verb.is(adding_words)) adders_.insert(step);
    if (verb.is(removing_words)) removers_.insert(step);
  }

  bool all_have(const Options& options, std::size_t fields) const {
    return std::ranges::all_of(options,
                               [&](int step) { return shape_[step].fields.size() == fields; });
  }

  /// The counter, and how each query changes it. "{0}" is the query's first field.
  void keep(const std::string& counter, std::string_view added, std::string_view removed) const {
    const int open = *innermost_loop(shape_, *adders_.begin());
    claims_.push_back({.kind = Claim::Kind::counter, .place = {open, 0}, .text = counter});
    for (const auto& [options, change] :
         {std::pair(adders_, added), std::pair(removers_, removed)}) {
      for (const int step : options) {
        const std::string field = shape_[step].fields.empty() ? "" : shape_[step].fields[0].name;
        claims_.push_back({.kind = Claim::Kind::change,
                           .place = {step, 0},
                           .text = fmt::format(fmt::runtime(change), field)});
      }
    }
  }

  /// "x is present in the set", "x is not in the set".
  void read_membership(const Topic& topic, const Options& about) const {
    const Sentence& sentence = topic.sentence;
    const bool is_in = sentence.says(topic.cursor, "in the set|in the multiset") > 0 &&
                       topic.near(-1).is("is|not|already|currently|be|yet");
    if ((!is_in && !topic.near().is("present|exist|exists|contained|belong|belongs")) ||
        !topic.names_field(topic.cursor) || !all_have(adders_, 1) || !all_have(removers_, 1))
      return;
    keep("live = pool()", is_multiset_ ? "live += {0}" : "live -= {0}, live += {0}", "live -= {0}");
    const bool is_denied = sentence.has("not|doesn't|isn't|never", topic.cursor - 3, topic.cursor);
    const bool is_own =
        !about.empty() && adders_.contains(*about.begin()) == is_denied && all_have(about, 1);
    for (const int step : is_own ? about : is_denied ? adders_ : removers_) {
      topic.add(
          {.kind = is_denied ? Claim::Kind::where : Claim::Kind::pick,
           .place = {step, 0},
           .text = is_denied ? "not has(live, " + shape_[step].fields[0].name + ")" : "live"});
    }
  }

  /// "the queue is not empty", "there are at least k people".
  void read_size(const Topic& topic, const Options& about) const {
    const Sentence& sentence = topic.sentence;
    const bool is_filled =
        sentence.says(topic.cursor, "not empty|not be empty|is non empty|is nonempty|never empty") >
        0;
    const bool has_enough = sentence.says(topic.cursor, "at least") > 0 &&
                            topic.near(2).is_name() && topic.near(3).is_word();
    if ((!is_filled && !has_enough) || !all_have(removers_, 0)) return;
    keep("size = 0", "size += 1", "size -= 1");
    const bool is_own = !about.empty() && !adders_.contains(*about.begin());
    for (const int step : is_own ? about : removers_) {
      if (is_filled)
        topic.add({.kind = Claim::Kind::where, .place = {step, 0}, .text = "size > 0"});
      if (has_enough && all_have({step}, 1) && shape_[step].fields[0].letter == topic.near(2).text)
        topic.add({.kind = Claim::Kind::upper, .place = {step, 0}, .term = Term::named("size")});
    }
  }

  const Shape& shape_;
  Claims& claims_;
  /// Each sentence, with the one kind of query that it explains, if there is one.
  std::vector<std::pair<const Sentence*, Options>> about_;
  Options adders_;
  Options removers_;
  bool is_multiset_ = false;
  bool is_understood_ = true;
};

}  // namespace

void read_containers(const Statement& statement, const Shape& shape, Claims& claims) {
  ContainerReader(statement, shape, claims).run();
}

}  // namespace lockstep::drafting
