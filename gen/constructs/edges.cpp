#include "gen/constructs/edges.hpp"

#include <deque>

namespace lockstep::gen {
namespace {

/// Fills a graph's slots, never with an edge that would leave too few to connect it.
class Filler {
 public:
  Filler(const GraphRequest& request, std::vector<Value> ranks, std::optional<Sides> sides,
         Random& random)
      : request_(request),
        ranks_(std::move(ranks)),
        sides_(std::move(sides)),
        random_(random),
        graph_(request.rules, request.vertices),
        vacant_(request.edges),
        sweep_budget_(64 * (request.edges + request.vertices) + 4096) {}

  /// Adds the edge, turned round if need be.
  std::optional<Edge> accept(Edge edge) {
    const GraphRules& rules = request_.rules;
    const Edge turned{edge.to, edge.from};
    if (rules.is_dag() ? ranks_[edge.from] > ranks_[edge.to] : !request_.admissible(edge)) {
      edge = turned;
    }
    if (sides_ && !sides_->part(edge)) return std::nullopt;
    if (!request_.admissible(edge) || graph_.objection(edge) != nullptr) return std::nullopt;
    if (must_connect() && is_inside_component(edge)) return std::nullopt;
    graph_.add(edge);
    --vacant_;
    return edge;
  }

  /// By pattern, then at random, then in order. The sweeps never restart, so even the last edges
  /// of a complete graph cost little.
  std::optional<Edge> fill(Value slot) {
    const Value n = request_.vertices;
    if (const auto edge = accept(request_.propose(slot))) return edge;
    for (int tries = 0; tries < 8; ++tries) {
      const Value from = random_vertex();
      const Value to = sides_ ? sides_->random_partner(from, random_) : random_vertex();
      if (const auto edge = accept({from, to})) return edge;
    }
    const bool needs_bridge = must_connect() || request_.rules.is_forest();
    for (; needs_bridge && stray_ < n; ++stray_) {
      if (is_inside_component({0, stray_})) continue;
      for (int tries = 0; tries < 8; ++tries) {
        const Value from =
            sides_ ? sides_->random_partner(stray_, random_) : random_.between(0, stray_ - 1);
        if (const auto edge = accept({from, stray_})) return edge;
      }
    }
    return sweep();
  }

 private:
  /// The last free pair of a dense graph turns up within the patience for one slot. Where a `where`
  /// has left none, looking for longer would only delay the error.
  std::optional<Edge> sweep() {
    const Value n = request_.vertices;
    Value patience = 2 * (request_.edges + n) + 200'000;
    for (; sweep_budget_ > 0 && patience > 0; --sweep_budget_, --patience, ++sweep_) {
      const Edge next = sides_ ? sides_->edge(sweep_) : Edge{sweep_ / n % n, sweep_ % n};
      if (const auto edge = accept(next)) return edge;
    }
    return std::nullopt;
  }

  bool must_connect() { return request_.rules.connected && vacant_ < graph_.components().count(); }

  bool is_inside_component(Edge edge) {
    return graph_.components().find(edge.from) == graph_.components().find(edge.to);
  }

  Value random_vertex() { return random_.between(0, request_.vertices - 1); }

  const GraphRequest& request_;
  std::vector<Value> ranks_;
  std::optional<Sides> sides_;
  Random& random_;
  GrowingGraph graph_;
  Value vacant_;
  Value stray_ = 1;
  Value sweep_ = 0;
  Value sweep_budget_;
};

/// `legal_graph`, but for strong connection.
std::optional<std::vector<Edge>> filled_graph(const GraphRequest& request, std::vector<Edge> wishes,
                                              Random& random) {
  if (request.rules.connected && request.edges < request.vertices - 1) return std::nullopt;
  if (request.vertices == 0 && request.edges > 0) return std::nullopt;
  std::vector<Value> ranks;
  if (request.rules.is_dag()) {
    for (Edge& edge : wishes) {
      if (!request.admissible(edge)) std::swap(edge.from, edge.to);
    }
    ranks = topological_ranks(request.vertices, wishes);
  }
  std::optional<Sides> sides;
  if (request.rules.bipartite && request.edges > 0) {
    if (request.vertices < 2) return std::nullopt;
    sides.emplace(request.vertices, wishes, request.pairs());
  }
  Filler filler(request, std::move(ranks), std::move(sides), random);
  std::vector<std::optional<Edge>> slots(request.edges);
  for (std::size_t i = 0; i < wishes.size(); ++i) slots[i] = filler.accept(wishes[i]);
  std::vector<Edge> edges;
  edges.reserve(slots.size());
  for (std::optional<Edge> slot : slots) {
    if (!slot) slot = filler.fill(std::ssize(edges));
    if (!slot) return std::nullopt;
    edges.push_back(*slot);
  }
  return edges;
}

bool lacks_strength(const GraphRequest& request, const std::vector<Edge>& edges) {
  return request.rules.strongly_connected && !is_strongly_connected(request.vertices, edges);
}

bool lacks_reach(const GraphRequest& request, const std::vector<Edge>& edges) {
  return request.rules.reachable && !reaches_all(request.vertices, edges);
}

/// Searches a connected graph from vertex 0, and turns an edge round only when stuck. In a DAG,
/// all edges then follow the order of the search.
void turn_outwards(const GraphRequest& request, std::vector<Edge>& edges) {
  std::vector<std::vector<Edge*>> touching(request.vertices);
  for (Edge& edge : edges) {
    touching[edge.from].push_back(&edge);
    touching[edge.to].push_back(&edge);
  }
  std::vector<Value> turn_of(request.vertices);
  Value turns = 0;
  std::deque<Edge*> frontier;
  const auto visit = [&](Value vertex) {
    turn_of[vertex] = ++turns;
    for (Edge* edge : touching[vertex])
      frontier.insert(edge->from == vertex ? frontier.begin() : frontier.end(), edge);
  };
  for (visit(0); !frontier.empty();) {
    Edge& edge = *frontier.front();
    frontier.pop_front();
    if (turn_of[edge.from] == 0) std::swap(edge.from, edge.to);
    if (turn_of[edge.to] == 0) visit(edge.to);
  }
  for (Edge& edge : edges) {
    if (request.rules.acyclic && turn_of[edge.from] > turn_of[edge.to])
      std::swap(edge.from, edge.to);
  }
}

/// A cycle through all vertices, and then as many of `edges` as there is room for. It follows a
/// depth-first order, so that many of its edges are there already.
std::vector<Edge> around_a_cycle(const GraphRequest& request, const std::vector<Edge>& edges) {
  const Value n = request.vertices;
  const std::vector<Value> ranks = topological_ranks(n, edges);
  std::vector<Value> order(n);
  for (Value vertex = 0; vertex < n; ++vertex) order[ranks[vertex]] = vertex;
  std::vector<Edge> wishes;
  for (Value i = 0; i + 1 < n; ++i) wishes.push_back({order[i], order[i + 1]});
  // A bipartite graph has no odd cycle, so there the last vertex gets a short one of its own.
  const Value last = request.rules.bipartite && n % 2 == 1 ? n - 2 : n - 1;
  wishes.push_back({order[last], order[0]});
  if (last != n - 1) wishes.push_back({order[n - 1], order[last]});
  std::ranges::copy_if(edges, std::back_inserter(wishes),
                       [&](Edge edge) { return ranks[edge.from] + 1 != ranks[edge.to]; });
  wishes.resize(std::min<std::size_t>(wishes.size(), request.edges));
  return wishes;
}

}  // namespace

Sides::Sides(Value vertices, const std::vector<Edge>& wishes, Value pairs) : side_(vertices) {
  Colouring colouring(vertices);
  for (const Edge edge : wishes) {
    if (colouring.allows(edge)) colouring.add(edge);
  }
  for (Value v = 0; v < vertices; ++v) members_[colouring.side_of(v) ? 1 : 0].push_back(v);
  auto& [larger, smaller] = members_;
  if (larger.size() < smaller.size()) larger.swap(smaller);
  while (std::ssize(larger) * std::ssize(smaller) < std::max<Value>(1, pairs) &&
         larger.size() > smaller.size() + 1) {
    smaller.push_back(larger.back());
    larger.pop_back();
  }
  for (const Value vertex : smaller) side_[vertex] = true;
}

Edge Sides::edge(Value index) const {
  const auto& [larger, smaller] = members_;
  const Value one = larger[index / 2 % larger.size()];
  const Value other = smaller[index / 2 / larger.size() % smaller.size()];
  return index % 2 == 0 ? Edge{one, other} : Edge{other, one};
}

std::uint64_t GrowingGraph::key(Edge edge) const {
  if (!rules_.directed && edge.from > edge.to) std::swap(edge.from, edge.to);
  return static_cast<std::uint64_t>(edge.from << 32 | edge.to);
}

const char* GrowingGraph::objection(Edge edge) {
  if (edge.from == edge.to && (rules_.simple || rules_.acyclic)) {
    return "joins a vertex to itself";
  }
  if (rules_.bipartite && !colouring_.allows(edge)) return "closes a cycle of odd length";
  if (rules_.is_forest()) {
    return components_.find(edge.from) == components_.find(edge.to) ? "closes a cycle" : nullptr;
  }
  return rules_.simple && present_.contains(key(edge)) ? "repeats an earlier one" : nullptr;
}

void GrowingGraph::add(Edge edge) {
  components_.join(edge.from, edge.to);
  if (rules_.bipartite) colouring_.add(edge);
  if (rules_.simple && !rules_.is_forest()) present_.insert(key(edge));
}

std::vector<Value> topological_ranks(Value vertices, const std::vector<Edge>& edges) {
  constexpr Value none = -1;
  std::vector<Value> first_edge(vertices, none);
  std::vector<Value> next_edge;
  next_edge.reserve(edges.size());
  for (const Edge& edge : edges) {
    next_edge.push_back(std::exchange(first_edge[edge.from], std::ssize(next_edge)));
  }
  // Depth-first: a vertex is ranked when it is finished, from the top down.
  std::vector<Value> ranks(vertices, none);
  std::vector<Value> path;
  Value next_rank = vertices;
  const auto visit = [&](Value vertex) {
    if (ranks[vertex] != none) return;
    ranks[vertex] = 0;
    path.push_back(vertex);
  };
  for (Value root = vertices; root-- > 0;) {
    for (visit(root); !path.empty();) {
      if (Value& edge = first_edge[path.back()]; edge != none) {
        visit(edges[std::exchange(edge, next_edge[edge])].to);
      } else {
        ranks[path.back()] = --next_rank;
        path.pop_back();
      }
    }
  }
  return ranks;
}

std::optional<std::size_t> edge_on_cycle(Value vertices, const std::vector<Edge>& edges) {
  const std::vector<Value> ranks = topological_ranks(vertices, edges);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (ranks[edges[i].from] > ranks[edges[i].to]) return i;
  }
  return std::nullopt;
}

bool reaches_all(Value vertices, const std::vector<Edge>& edges, Value Edge::* from,
                 Value Edge::* to) {
  if (vertices <= 1) return true;
  std::vector<std::vector<Value>> next(vertices);
  for (const Edge& edge : edges) next[edge.*from].push_back(edge.*to);
  std::vector<bool> seen(vertices);
  std::vector<Value> reached{0};
  seen[0] = true;
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Value vertex : next[reached[i]]) {
      if (!seen[vertex]) reached.push_back(vertex);
      seen[vertex] = true;
    }
  }
  return std::ssize(reached) == vertices;
}

bool is_strongly_connected(Value vertices, const std::vector<Edge>& edges) {
  return reaches_all(vertices, edges) && reaches_all(vertices, edges, &Edge::to, &Edge::from);
}

std::optional<std::vector<Edge>> legal_graph(const GraphRequest& request, std::vector<Edge> wishes,
                                             Random& random) {
  auto edges = filled_graph(request, std::move(wishes), random);
  if (edges && lacks_reach(request, *edges)) {
    turn_outwards(request, *edges);
    if (!std::ranges::all_of(*edges, request.admissible)) return std::nullopt;
  }
  if (!edges || !lacks_strength(request, *edges)) return edges;
  edges = filled_graph(request, around_a_cycle(request, *edges), random);
  if (!edges || lacks_strength(request, *edges)) return std::nullopt;
  random.shuffle(*edges);
  return edges;
}

std::optional<std::vector<Edge>> proposed_graph(const GraphRequest& request) {
  if (request.vertices == 0 && request.edges > 0) return std::nullopt;
  GrowingGraph graph(request.rules, request.vertices);
  std::vector<Edge> edges;
  const auto can_connect = [&] {
    return graph.components().count() - 1 <= request.edges - std::ssize(edges);
  };
  while (!request.rules.connected || can_connect()) {
    if (std::ssize(edges) == request.edges) {
      if (request.rules.is_dag() && edge_on_cycle(request.vertices, edges)) break;
      if (lacks_strength(request, edges) || lacks_reach(request, edges)) break;
      return edges;
    }
    const Edge edge = request.propose(std::ssize(edges));
    if (!request.admissible(edge) || graph.objection(edge) != nullptr) break;
    graph.add(edge);
    edges.push_back(edge);
  }
  return std::nullopt;
}

}  // namespace lockstep::gen
