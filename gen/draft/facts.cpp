#include "gen/draft/facts.hpp"

#include <algorithm>

namespace lockstep::drafting {
namespace {

constexpr std::string_view all_pairs =
    "any other|every other|each other|any two|every two|every pair|each pair|any pair|to any|"
    "from any|from every";

}  // namespace

Facts::Facts(const Statement& statement) {
  for (const Sentence& sentence : statement) {
    if (sentence.section == Section::output || sentence.section == Section::other) continue;
    const bool asserts = sentence.specifies() || sentence.promises() ||
                         sentence.has("given|there is a|there are|has|have|consist*");
    for (int at = 0; at < sentence.size(); ++at) {
      read_kind(sentence, at);
      if (asserts) read_promise(sentence, at);
    }
  }
}

bool Facts::is_told_with(std::string_view fact, std::string_view phrases) const {
  const auto [first, last] = mentions_.equal_range(fact);
  return std::any_of(first, last,
                     [&](const auto& told) { return told.second.sentence->has(phrases); });
}

void Facts::add(Claim claim, std::string_view facts, Claims& claims) const {
  claims.push_back(claim);
  for (const std::string_view fact : split(facts, '|')) {
    for (auto [told, last] = mentions_.equal_range(fact); told != last; ++told) {
      claim.source = told->second.sentence;
      claim.at = told->second.at;
      claims.push_back(claim);
    }
  }
}

void Facts::read_kind(const Sentence& sentence, int at) {
  const auto note = [&](const char* fact, std::string_view phrases) {
    if (sentence.says(at, phrases) > 0) mentions_.emplace(fact, Mention{&sentence, at});
  };
  note("graph", "graph|edge|edges|road|roads|vertices|bidirectional|undirected");
  note("undirected",
       "undirected|forest|bidirectional*|bi directional|two way|both directions|either direction");
  note("directed", "directed|one way|unidirectional|one directional");
  if (!sentence[at - 1].is("spanning|segment|fenwick|search")) note("tree", "tree");
  // Even as a wish or a question, this makes a tree of n - 1 edges.
  if (sentence.has(all_pairs)) note("spanning", "path|route|way|reach*|travel*|get|connected");
  note("polygon", "polygon");
  note("convex", "convex");
  if (sentence.has("polygon|sides|edges|boundary"))
    note("uncrossed", "simple|intersect*|cross*|touch*");
  if (sentence.has("no|not")) note("no_collinear", "collinear|colinear|same line|straight line");
  note("clockwise", "clockwise");
  note("counterclockwise", "counterclockwise|counter clockwise|anticlockwise|anti clockwise");
}

void Facts::read_promise(const Sentence& sentence, int at) {
  const auto says = [&](std::string_view phrases) { return sentence.says(at, phrases) > 0; };
  const auto note = [&](const char* fact, bool holds) {
    if (!holds) return;
    mentions_.emplace(fact, Mention{&sentence, at});
    // Islands and ferries are a graph too, once they have a graph's properties.
    if (sentence.specifies()) mentions_.emplace("graph", Mention{&sentence, at});
  };
  const int clause = sentence.find("but|however|although|though|;", 0, at).value_or(0);
  const int start = sentence.find("may assume|can assume", clause, at).value_or(clause - 1) + 1;
  if (sentence.has(
          "may|might|necessarily|possibly|could|can contain|can have|whether|not guaranteed|if",
          start, at) ||
      (sentence.has("can be", start, at) && !says("reached")))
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
  note("connected", !is_denied && !sentence.has("at most", at - 4, at) &&
                        says("reach*|travel*|get|path|go|route") && sentence.has(all_pairs) &&
                        sentence.has("possible|can|exists|reachable|there is"));
  note("reachable", !is_denied && !sentence.has(test_words) && sentence.has("every|all|each|any") &&
                        says("from") && sentence.has("reach*") && sentence[at + 2].is("1|0"));
  note("acyclic", (says("acyclic|dag|forest") && !is_denied) ||
                      (is_denied && says("cycle|cycles|cyclic|circular")));
  note("loopless", is_denied && says("loop|loops|itself|selfloop*"));
  note("loopless", says("two different|two distinct") && sentence.has("connect*|join*", 0, at));
  note("single", is_denied && !sentence.has("no word|no name|no string|no value", clause, at) &&
                     says("multi*|parallel|duplicate*|repeated|more than once|more than "
                          "one|twice|same pair|same two"));
  note("single", says("at most one|at most once|no more than one") &&
                     sentence.has("pair|two|between|any other"));
  note("single", says(occurs_once) && !sentence.has(item_nouns, 0, at) &&
                     sentence.has("listed|appear*|given|occur*|mentioned|described", at - 4, at));
  note("single", says("edges are|roads are") && !sentence.has("of|on", at - 3, at) &&
                     sentence.has("distinct|different|unique", at + 2, at + 4));
}

}  // namespace lockstep::drafting
