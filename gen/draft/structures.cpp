// A loop of lines that start with two numbers may be a tree, a graph or a polygon.
#include <fmt/format.h>

#include <algorithm>

#include "gen/draft/facts.hpp"
#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

class EdgeLoop {
 public:
  EdgeLoop(const Facts& facts, const Shape& shape, int open, Claims& claims)
      : facts_(facts), shape_(shape), open_(open), claims_(claims) {}

  /// False if the loop has no edges.
  bool read() {
    const std::optional<Term> vertices = vertex_count();
    if (!vertices || lower_case(to_text(*shape_[open_].count)) == "q") return false;
    const bool has_tree_size = shape_[open_].count == vertices->plus(-1);
    const bool is_tree = has_tree_size && (facts_.has("tree") || facts_.has("connected") ||
                                           facts_.has("spanning") || facts_.has("graph"));
    if (is_tree) {
      add(Claim::Kind::tree, *vertices, "",
          "tree|connected|spanning|acyclic|simple|loopless|single|undirected");
      return true;
    }
    if (!facts_.has("graph") ||
        (shape_[open_].count == *vertices && !facts_.has("connected") && !facts_.has("simple")))
      return false;
    add(Claim::Kind::graph, *vertices, "", "undirected");
    // Dependencies with no cycle have a direction, though nobody says so.
    const bool is_directed =
        (facts_.has("directed") || facts_.has("acyclic")) && !facts_.has("undirected");
    if (is_directed) add(Claim::Kind::graph, *vertices, "directed", "directed");
    for (const char* option : {"connected", "strongly_connected", "acyclic", "bipartite"}) {
      const bool is_strong = is_directed && option == std::string_view("connected") &&
                             !facts_.is_told_with(option, "connected");
      if (facts_.has(option))
        add(Claim::Kind::graph, *vertices, is_strong ? "strongly_connected" : option, option);
    }
    if (facts_.has("reachable"))
      add(Claim::Kind::graph, *vertices, is_directed ? "reachable" : "connected", "reachable");
    read_simplicity(*vertices, is_directed);
    return true;
  }

 private:
  const std::string& end_name(int field) const { return shape_[open_ + 1].fields[field].name; }

  /// n, if both ends lie in 1..n or in 0..n-1.
  std::optional<Term> stated_vertex_count(const Claim& upper) const {
    const Claim* other = find_claim(claims_, Claim::Kind::upper, {open_ + 1, 0});
    const Claim* lower = find_claim(claims_, Claim::Kind::lower, {open_ + 1, 0});
    const Claim& last = upper.term == Term::named(end_name(0)) && other ? *other : upper;
    if (other && &last != other && other->term.names() != last.term.names()) return std::nullopt;
    const bool is_from_zero = lower && lower->term.plus(lower->is_strict) == Term::number(0);
    const Term count = last.term.plus(is_from_zero - last.is_strict);
    return count.is_name() ? std::optional(count) : std::nullopt;
  }

  /// The upper bound of both ends, or else the first number of the latest header.
  std::optional<Term> vertex_count() const {
    const Claim* upper = find_claim(claims_, Claim::Kind::upper, {open_ + 1, 1});
    if (upper) return stated_vertex_count(*upper);
    const std::vector<Term> counts = shape_[open_].count->names();
    const Places visible = visible_from(shape_, {open_, 0});
    for (const Place place : visible) {
      if (!counts.empty() && field_at(shape_, place).name == counts[0].name)
        return shape_[open_].count->is_name() ? Term::named(shape_[place.step].fields[0].name)
                                              : counts[0];
    }
    return std::nullopt;
  }

  void add(Claim::Kind kind, const Term& vertices, const std::string& option,
           std::string_view facts) {
    facts_.add({.kind = kind, .place = {open_, 0}, .term = vertices, .text = option}, facts,
               claims_);
  }

  void read_simplicity(const Term& vertices, bool is_directed) {
    const std::string& u = end_name(0);
    const std::string& v = end_name(1);
    const bool has_no_loops =
        facts_.has("loopless") || facts_.has("acyclic") ||
        std::ranges::any_of(claims_, [&](const Claim& claim) {
          return claim.text == u + " != " + v || (claim.place == Place{open_ + 1, 1} &&
                                                  claim.is_strict && claim.term == Term::named(u));
        });
    if (facts_.has("simple") || (has_no_loops && facts_.has("single")))
      return add(Claim::Kind::graph, vertices, "simple", "simple|single|loopless");
    if (facts_.has("loopless"))
      facts_.add({.kind = Claim::Kind::where, .place = {open_ + 1, 0}, .text = u + " != " + v},
                 "loopless", claims_);
    if (!facts_.has("single")) return;
    const std::string pair =
        is_directed ? u + ", " + v : fmt::format("min({0}, {1}), max({0}, {1})", u, v);
    facts_.add(
        {.kind = Claim::Kind::require, .place = {open_ + 2, 0}, .text = "distinct(" + pair + ")"},
        "single", claims_);
  }

  const Facts& facts_;
  const Shape& shape_;
  int open_;
  Claims& claims_;
};

void read_polygon(const Facts& facts, int open, Claims& claims) {
  const auto add = [&](const std::string& option, std::string_view told) {
    facts.add({.kind = Claim::Kind::polygon, .place = {open, 0}, .text = option}, told, claims);
  };
  const bool is_left = facts.has("counterclockwise");
  const bool is_either = facts.is_told_with("clockwise", "clockwise or|or clockwise") ||
                         (!is_left && !facts.has("clockwise"));
  add(is_either ? "either_direction"
      : is_left ? ""
                : "clockwise",
      "uncrossed|clockwise|counterclockwise");
  if (facts.has("convex")) {
    add("convex", "convex|no_collinear");
  } else if (facts.has("no_collinear")) {
    add("no_collinear", "no_collinear");
  }
}

}  // namespace

void read_structures(const Statement& statement, const Shape& shape, Claims& claims) {
  const Facts facts(statement);
  bool has_graph = false;
  for (int open = 0; open + 2 < std::ssize(shape); ++open) {
    const std::vector<Field>& fields = shape[open + 1].fields;
    if (!shape[open].count || !shape[open + 1].is_line() || !shape[open + 2].closes() ||
        fields.size() < 2 || !fields[0].is_one_integer() || !fields[1].is_one_integer())
      continue;
    // Later loops of pairs are queries, unless they have a tree's size.
    if (facts.has("polygon") && fields.size() == 2 && !has_graph) {
      read_polygon(facts, open, claims);
      has_graph = true;
    } else if (!has_graph || !shape[open].count->is_name()) {
      has_graph |= EdgeLoop(facts, shape, open, claims).read();
    }
  }
}

}  // namespace lockstep::drafting
