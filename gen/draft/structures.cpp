// A loop of lines that start with two numbers may be a tree, a graph or a polygon.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gen/draft/claim.hpp"

namespace lockstep::drafting {
namespace {

/// The sentences that promise each property of a graph.
class GraphFacts {
 public:
  explicit GraphFacts(const Statement& statement) {
    for (const Sentence& sentence : statement) {
      const bool promises = sentence.specifies() ||
                            sentence.has("given|guarantee*|there is a|there are|has|have|consist*");
      if (sentence.section == Section::output || sentence.section == Section::other) continue;
      for (int at = 0; at < sentence.size(); ++at) {
        read_kind(sentence, at);
        if (promises) read_promise(sentence, at);
      }
    }
  }

  const Sentence* source(const std::string& fact) const {
    return sources_.contains(fact) ? sources_.find(fact)->second : nullptr;
  }
  std::vector<const Sentence*> all_sources(const std::string& fact) const {
    std::vector<const Sentence*> all;
    for (auto [at, end] = sources_.equal_range(fact); at != end; ++at) all.push_back(at->second);
    return all;
  }

 private:
  void read_kind(const Sentence& sentence, int at) {
    const auto note = [&](const char* fact, std::string_view phrases) {
      if (sentence.says(at, phrases) > 0) sources_.emplace(fact, &sentence);
    };
    note("graph", "graph|edge|edges|road|roads|vertices|bidirectional|undirected");
    note(
        "undirected",
        "undirected|forest|bidirectional*|bi directional|two way|both directions|either direction");
    note("directed", "directed|one way|unidirectional|one directional");
    if (!sentence[at - 1].is("spanning|segment|fenwick|search")) note("tree", "tree");
    note("polygon", "polygon");
    note("convex", "convex");
    note("clockwise", "clockwise");
    note("counterclockwise", "counterclockwise|counter clockwise|anticlockwise|anti clockwise");
  }

  void read_promise(const Sentence& sentence, int at) {
    const auto says = [&](std::string_view phrases) { return sentence.says(at, phrases) > 0; };
    const auto note = [&](const char* fact, bool holds) {
      if (!holds) return;
      sources_.emplace(fact, &sentence);
      // Islands and ferries are a graph too, once they have a graph's properties.
      if (sentence.specifies()) sources_.emplace("graph", &sentence);
    };
    const int clause = sentence.find("but|however|although|though|;", 0, at).value_or(0);
    if (sentence.has("may|might|necessarily|possibly|could|can be|can contain|can have|whether|not "
                     "guaranteed|if",
                     sentence.find("may assume|can assume", clause, at).value_or(clause - 1) + 1,
                     at))
      return;
    const bool is_denied =
        sentence.has("no|not|without|neither|doesn't|never|don't|cannot", clause, at);
    const bool is_of_graph = sentence.has("graph|network|edges|roads");
    const bool is_adjective =
        !sentence[at + 1].is("by|to|with|via|component*|path*|cycle*|directly") &&
        !sentence[at - 1].is("directly") && !is_denied && is_of_graph;
    note("simple", says("simple") && is_adjective);
    note("bipartite", says("bipartite") && is_adjective);
    note("strongly_connected", says("strongly connected") && !sentence[at + 2].is("component*"));
    note("connected", says("connected") && is_adjective && !sentence[at - 1].is("strongly"));
    note("connected", !is_denied && says("reach*|travel*|get|path|go|route") &&
                          sentence.has("any other|every other|each other|any two|every pair|any "
                                       "pair|to any|from any|from every") &&
                          sentence.has("possible|can|exists|reachable|there is"));
    note("acyclic", (says("acyclic|dag|forest") && !is_denied) ||
                        (is_denied && says("cycle|cycles|cyclic|circular")));
    note("loopless", is_denied && says("loop|loops|itself|selfloop*"));
    note("loopless", says("two different|two distinct") && sentence.has("connect*|join*", 0, at));
    note("single", is_denied && !sentence.has("no word|no name|no string|no value", clause, at) &&
                       says("multi*|parallel|duplicate*|repeated|more than once|more than "
                            "one|twice|same pair|same two"));
    note("single",
         says("at most one|at most once|no more than one") && sentence.has("pair|two|between"));
  }

  std::multimap<std::string, const Sentence*> sources_;
};

const Claim* find_claim(const Claims& claims, Claim::Kind kind, Place place) {
  const auto found = std::ranges::find_if(
      claims, [&](const Claim& claim) { return claim.kind == kind && claim.place == place; });
  return found == claims.end() ? nullptr : &*found;
}

class EdgeLoop {
 public:
  EdgeLoop(const GraphFacts& facts, const Shape& shape, int open, Claims& claims)
      : facts_(facts), shape_(shape), open_(open), claims_(claims) {}

  /// False if the loop has no edges.
  bool read() {
    const std::optional<Term> vertices = vertex_count();
    if (!vertices || lower_case(to_text(*shape_[open_].count)) == "q") return false;
    const bool has_tree_size = shape_[open_].count == vertices->plus(-1);
    const bool is_tree = has_tree_size && (facts_.source("tree") || facts_.source("connected") ||
                                           facts_.source("graph"));
    if (is_tree) {
      add(Claim::Kind::tree, *vertices, "", {"tree", "connected", "graph"});
      return true;
    }
    if (!facts_.source("graph") || (shape_[open_].count == *vertices &&
                                    !facts_.source("connected") && !facts_.source("simple")))
      return false;
    add(Claim::Kind::graph, *vertices, "", {"graph"});
    // Dependencies with no cycle have a direction, though nobody says so.
    const bool is_directed =
        (facts_.source("directed") || facts_.source("acyclic")) && !facts_.source("undirected");
    if (is_directed) add(Claim::Kind::graph, *vertices, "directed", {"directed", "acyclic"});
    for (const char* option : {"connected", "strongly_connected", "acyclic", "bipartite"}) {
      const bool is_strong = is_directed && option == std::string_view("connected") &&
                             facts_.source(option) && !facts_.source(option)->has("connected");
      if (facts_.source(option))
        add(Claim::Kind::graph, *vertices, is_strong ? "strongly_connected" : option, {option});
    }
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
           const std::vector<std::string>& facts) {
    for (const std::string& fact : facts) {
      for (const Sentence* source : facts_.all_sources(fact)) {
        claims_.push_back({.kind = kind,
                           .place = {open_, 0},
                           .term = vertices,
                           .text = option,
                           .source = source});
      }
    }
  }

  void read_simplicity(const Term& vertices, bool is_directed) {
    const std::string& u = end_name(0);
    const std::string& v = end_name(1);
    const bool has_no_loops =
        facts_.source("loopless") || facts_.source("acyclic") ||
        std::ranges::any_of(claims_, [&](const Claim& claim) {
          return claim.text == u + " != " + v || (claim.place == Place{open_ + 1, 1} &&
                                                  claim.is_strict && claim.term == Term::named(u));
        });
    if (facts_.source("simple") || (has_no_loops && facts_.source("single")))
      return add(Claim::Kind::graph, vertices, "simple", {"simple", "single", "loopless"});
    if (const Sentence* source = facts_.source("loopless"))
      claims_.push_back({.kind = Claim::Kind::where,
                         .place = {open_ + 1, 0},
                         .text = u + " != " + v,
                         .source = source});
    if (const Sentence* source = facts_.source("single")) {
      claims_.push_back({.kind = Claim::Kind::require,
                         .place = {open_ + 2, 0},
                         .text = is_directed
                                     ? fmt::format("distinct({}, {})", u, v)
                                     : fmt::format("distinct(min({0}, {1}), max({0}, {1}))", u, v),
                         .source = source});
    }
  }

  const GraphFacts& facts_;
  const Shape& shape_;
  int open_;
  Claims& claims_;
};

void read_polygon(const GraphFacts& facts, int open, Claims& claims) {
  const auto add = [&](const std::string& fact, const std::string& option) {
    for (const Sentence* source : facts.all_sources(fact))
      claims.push_back(
          {.kind = Claim::Kind::polygon, .place = {open, 0}, .text = option, .source = source});
  };
  const bool is_either = std::ranges::any_of(
      facts.all_sources("clockwise"),
      [](const Sentence* source) { return source->has("clockwise or|or clockwise"); });
  const bool is_left = facts.source("counterclockwise") != nullptr;
  add("polygon", is_either || (!is_left && !facts.source("clockwise")) ? "either_direction"
                 : is_left                                             ? ""
                                                                       : "clockwise");
  add("convex", "convex");
}

}  // namespace

void read_structures(const Statement& statement, const Shape& shape, Claims& claims) {
  const GraphFacts facts(statement);
  bool has_graph = false;
  for (int open = 0; open + 2 < std::ssize(shape); ++open) {
    const std::vector<Field>& fields = shape[open + 1].fields;
    const auto is_integer = [](const Field& field) {
      return !field.is_list && field.type <= Field::Type::integer;
    };
    if (!shape[open].count || !shape[open + 1].is_line() || !shape[open + 2].closes() ||
        fields.size() < 2 || !is_integer(fields[0]) || !is_integer(fields[1]))
      continue;
    // Later loops of pairs are queries, unless they have a tree's size.
    if (facts.source("polygon") && fields.size() == 2 && !has_graph) {
      read_polygon(facts, open, claims);
      has_graph = true;
    } else if (!has_graph || !shape[open].count->is_name()) {
      has_graph |= EdgeLoop(facts, shape, open, claims).read();
    }
  }
}

}  // namespace lockstep::drafting
