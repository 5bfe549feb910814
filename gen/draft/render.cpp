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
      for (const std::string& condition : texts(Claim::Kind::require, at))
        write("require " + condition);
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

  const Claim* structure(Claim::Kind kind, int step) const {
    const auto found = std::ranges::find_if(claims_, [&](const Claim& claim) {
      return claim.kind == kind && claim.place.step == step;
    });
    return found == claims_.end() ? nullptr : &*found;
  }

  /// A sorted column is kept so by a counter.
  bool is_rising(Place place) {
    return !loops_around(shape_, place.step).empty() && !field_at(shape_, place).is_list &&
           domain(place).has_option("sorted");
  }

  std::string fields(int step, int first, const std::vector<std::string>& conditions) {
    std::vector<std::string> parts;
    std::vector<std::string> changes;
    for (Place place{step, first}; place.field < std::ssize(shape_[step].fields); ++place.field) {
      const std::string& name = field_at(shape_, place).name;
      if (is_rising(place)) {
        const char* bracket = domain(place).has_option("distinct") ? "(" : "[";
        parts.push_back(name + ':' + domain(place).interval(bracket + ("last_" + name)));
        changes.push_back(fmt::format("last_{0} = {0}", name));
      } else {
        parts.push_back(name + ':' + domain(place).text(round_at(depth_ + 1)));
      }
    }

    if (!conditions.empty())
      parts.push_back(fmt::format("where {}", fmt::join(conditions, " and ")));
    if (!changes.empty()) parts.push_back(fmt::format("then {}", fmt::join(changes, ", ")));
    return fmt::format("{}", fmt::join(parts, " "));
  }

  static std::string joined(const std::string& head, const std::string& rest) {
    return rest.empty() ? head : head + ' ' + rest;
  }

  void write_line(int at) {
    const std::string line = fields(at, 0, texts(Claim::Kind::where, at));
    write(shape_[at].is_option() ? joined("case " + spelled_token(shape_[at].tag), line) : line);
  }

  bool uses_round(int open) const {
    const auto is_own = [&](int step) {
      const std::vector<int> loops = loops_around(shape_, step);
      return !loops.empty() && loops.back() == open;
    };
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
    for (const Place place : all_places(shape_)) {
      const std::vector<int> loops = loops_around(shape_, place.step);
      const Domain column = domain(place);
      if (loops.empty() || loops.back() != open || field_at(shape_, place).is_list ||
          !column.has_option("sorted"))
        continue;
      const auto lower = column.claims_of(Claim::Kind::lower);
      const Term least = lower.empty() ? Term::number(std::min<Number>(column.least_seen(), 1))
                                       : lower[0]->term.plus(lower[0]->is_strict);
      write(fmt::format("let last_{} = {}", field_at(shape_, place).name,
                        to_text(least.plus(-column.has_option("distinct")))));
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
    const Claim* lower = structure(Claim::Kind::lower, open);
    const Claim* upper = structure(Claim::Kind::upper, open);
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
    const Claim* tree = structure(Claim::Kind::tree, open);
    const Claim* graph = tree ? tree : structure(Claim::Kind::graph, open);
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
    write(joined(head, fields(open + 1, 2, conditions)));
    return true;
  }

  bool write_polygon(int open) {
    if (!structure(Claim::Kind::polygon, open)) return false;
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
