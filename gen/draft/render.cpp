#include "gen/draft/render.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gen/draft/domain.hpp"
#include "gen/draft/spelling.hpp"
#include "gen/format/guesses.hpp"

namespace lockstep::drafting {
namespace {

class Renderer {
 public:
  Renderer(const Shape& shape, const Claims& claims, const std::vector<Rows>& samples)
      : shape_(shape), claims_(claims), samples_(samples) {}

  std::string run() {
    for (int at = 0; at < std::ssize(shape_); ++at) {
      const Step& step = shape_[at];
      if (step.opens()) write_counters(at);
      if (step.opens() && (write_graph(at) || write_polygon(at))) {
        at += 2;
      } else if (step.opens()) {
        write_loop(at);
      } else if (step.closes()) {
        --depth_;
      } else {
        write_line(at);
      }
      // Those of a kind of query go in its block, or they would part the `case` lines.
      for (const std::string& condition : texts(Claim::Kind::require, at))
        write((step.is_option() ? "  require " : "require ") + condition);
    }
    return text_;
  }

 private:
  void write(const std::string& line) {
    text_ += std::string(2 * depth_, ' ') + line;
    if (!guesses_.empty())
      text_ +=
          fmt::format("  {} {}", gen::guess_mark, fmt::join(std::exchange(guesses_, {}), "; "));
    text_ += '\n';
  }

  /// The name for the rounds of the innermost of that many loops.
  std::string round_at(std::size_t depth) const {
    std::string name(1, static_cast<char>('i' + std::max<std::size_t>(depth, 1) - 1));
    const auto is_taken = [&](Place place) { return field_at(shape_, place).name == name; };
    return std::ranges::any_of(all_places(shape_), is_taken) ? name + '_' : name;
  }

  Domain domain(Place place) {
    return {field_at(shape_, place), place, claims_, round_at(depth_), guesses_};
  }

  std::vector<std::string> texts(Claim::Kind kind, int step) const {
    std::vector<std::string> found;
    for (const Claim& claim : claims_) {
      if (claim.kind != kind || claim.place.step != step || claim.text.empty()) continue;
      std::string text = claim.text;
      for (std::size_t at = 0;
           kind == Claim::Kind::where && (at = text.find(round_name)) != text.npos;)
        text.replace(at, 1, round_at(depth_));
      if (std::ranges::count(found, text) == 0) found.push_back(text);
    }
    return found;
  }

  /// A sorted column is kept so by a counter.
  bool is_rising(Place place) {
    return innermost_loop(shape_, place.step) && !field_at(shape_, place).is_list &&
           domain(place).has_property("sorted");
  }

  /// Those of a step in [first, end).
  std::string fields(int step, int first, int end, const std::vector<std::string>& conditions) {
    std::vector<std::string> parts;
    std::vector<std::string> changes;
    for (Place place{step, first}; place.field < end; ++place.field) {
      const std::string& name = field_at(shape_, place).name;
      if (is_rising(place)) {
        const char* bracket = domain(place).has_property("distinct") ? "(" : "[";
        parts.push_back(name + ':' + domain(place).interval(bracket + ("last_" + name)));
        changes.push_back(fmt::format("last_{0} = {0}", name));
      } else {
        parts.push_back(name + ':' + domain(place).text(round_at(depth_ + 1)));
      }
    }
    if (end == std::ssize(shape_[step].fields))
      std::ranges::copy(texts(Claim::Kind::change, step), std::back_inserter(changes));
    if (!conditions.empty())
      parts.push_back(fmt::format("where {}", fmt::join(conditions, " and ")));
    if (!changes.empty()) parts.push_back(fmt::format("then {}", fmt::join(changes, ", ")));
    return fmt::format("{}", fmt::join(parts, " "));
  }

  static std::string joined(const std::string& head, const std::string& rest) {
    return head.empty() || rest.empty() ? head + rest : head + ' ' + rest;
  }

  std::string case_of(int option) const {
    const std::string tag = spelled_token(shape_[option].tag);
    const Place close{end_of_loop(shape_, *innermost_loop(shape_, option)), 0};
    const bool is_counted = std::ranges::any_of(claims_, [&](const Claim& claim) {
      return claim.place == close && claim.term == Term::named(tag_name);
    });
    return is_counted ? fmt::format("case {}:{{{}}}", tag_name, tag) : "case " + tag;
  }

  /// A kind of query may take several lines. Its conditions go on the last.
  void write_line(int at) {
    const std::vector<Field>& all = shape_[at].fields;
    std::string head = shape_[at].is_option() ? case_of(at) : "";
    int first = 0;
    for (int end = 0; end < std::ssize(all); ++end) {
      if (!all[end].starts_line) continue;
      write(joined(std::exchange(head, " "), fields(at, std::exchange(first, end), end, {})));
    }
    write(joined(head, fields(at, first, std::ssize(all), texts(Claim::Kind::where, at))));
  }

  bool uses_round(int open) const {
    const auto is_own = [&](int step) { return innermost_loop(shape_, step) == open; };
    const auto in_length = [&](Place place) {
      const std::optional<Term>& length = field_at(shape_, place).length;
      return length && length->mentions(round_name) && is_own(place.step);
    };
    return std::ranges::any_of(all_places(shape_), in_length) ||
           std::ranges::any_of(claims_, [&](const Claim& claim) {
             const bool is_in_text = claim.kind == Claim::Kind::where &&
                                     claim.text.find(round_name) != std::string::npos;
             return (is_in_text ||
                     (claim.term.mentions(round_name) && !field_at(shape_, claim.place).is_list)) &&
                    is_own(claim.place.step);
           });
  }

  void write_counters(int open) {
    for (const std::string& counter : texts(Claim::Kind::counter, open)) write("let " + counter);
    for (const Place place : all_places(shape_)) {
      if (innermost_loop(shape_, place.step) != open || !is_rising(place)) continue;
      const Domain column = domain(place);
      const auto lower = column.claims_of(Claim::Kind::lower);
      const Term least = lower.empty() ? Term::number(std::min<Number>(column.least_seen(), 1))
                                       : lower[0]->term.plus(lower[0]->is_strict);
      write(fmt::format("let last_{} = {}", field_at(shape_, place).name,
                        to_text(least.plus(-column.has_property("distinct")))));
    }
  }

  void write_loop(int at) {
    const Step& loop = shape_[at];
    std::string line =
        "repeat " + (loop.count ? to_text(*loop.count, round_at(depth_)) : rounds(at));
    ++depth_;
    if (uses_round(at)) line += " as " + round_at(depth_);
    if (!loop.until.empty()) line += " until " + quoted_token(loop.until);
    --depth_;
    write(line);
    ++depth_;
  }

  std::string rounds(int open) {
    const Claim* lower = find_claim(claims_, Claim::Kind::lower, {open, 0});
    const Claim* upper = find_claim(claims_, Claim::Kind::upper, {open, 0});
    const std::size_t most = shape_[open].most_rounds;
    const bool may_be_empty = std::ranges::any_of(samples_, [&](const Rows& rows) {
      return std::ssize(rows) <= open + !shape_[open].until.empty();
    });
    if (!upper) guesses_.push_back(fmt::format("upper bound of repeats (samples: 1..{})", most));
    return fmt::format(
        "[{}, {}]",
        lower          ? to_text(lower->term)
        : may_be_empty ? "0"
                       : "1",
        to_text(upper ? upper->term.plus(-upper->is_strict) : Term::number(round_up(most))));
  }

  bool write_graph(int open) {
    const Claim* tree = find_claim(claims_, Claim::Kind::tree, {open, 0});
    const Claim* graph = tree ? tree : find_claim(claims_, Claim::Kind::graph, {open, 0});
    if (!graph) return false;
    std::vector<std::string> arguments = {to_text(graph->term)};
    if (!tree) arguments.push_back(to_text(*shape_[open].count));
    std::ranges::copy(texts(Claim::Kind::graph, open), std::back_inserter(arguments));
    const Domain from = domain({open + 1, 0});
    const Domain to = domain({open + 1, 1});
    const auto lowest = from.claims_of(Claim::Kind::lower);
    if (std::min(from.least_seen(), to.least_seen()) == 0 ||
        (!lowest.empty() && lowest[0]->term == Term::number(0) && !lowest[0]->is_strict))
      arguments.emplace_back("base=0");
    const std::string& u = shape_[open + 1].fields[0].name;
    const std::string& v = shape_[open + 1].fields[1].name;
    std::vector<std::string> conditions = texts(Claim::Kind::where, open + 1);
    if (tree || std::ranges::count(arguments, "simple") > 0) std::erase(conditions, u + " != " + v);
    const auto order = std::ranges::find_if(claims_, [&](const Claim& claim) {
      return claim.place == Place{open + 1, 1} && claim.term == Term::named(u) &&
             claim.footing != Claim::Footing::guessed;
    });
    if (order != claims_.end()) {
      conditions.push_back(fmt::format("{} {}{} {}", u,
                                       order->kind == Claim::Kind::lower ? '<' : '>',
                                       order->is_strict ? "" : "=", v));
    }
    if (graph->footing == Claim::Footing::guessed) guesses_.emplace_back("that this is a tree");
    const std::string head =
        fmt::format("{}({}) as {} {}", tree ? "tree" : "graph", fmt::join(arguments, ", "), u, v);
    write(joined(head, fields(open + 1, 2, std::ssize(shape_[open + 1].fields), conditions)));
    return true;
  }

  bool write_polygon(int open) {
    if (!find_claim(claims_, Claim::Kind::polygon, {open, 0})) return false;
    std::vector<std::string> arguments = {to_text(*shape_[open].count),
                                          domain({open + 1, 0}).interval()};
    std::ranges::copy(texts(Claim::Kind::polygon, open), std::back_inserter(arguments));
    write(fmt::format("polygon({})", fmt::join(arguments, ", ")));
    return true;
  }

  const Shape& shape_;
  const Claims& claims_;
  const std::vector<Rows>& samples_;
  std::string text_;
  std::size_t depth_ = 0;
  /// Those of the line that is being written.
  std::vector<std::string> guesses_;
};

}  // namespace

std::string render(const Shape& shape, const Claims& claims, const std::vector<Rows>& samples) {
  return Renderer(shape, claims, samples).run();
}

}  // namespace lockstep::drafting
