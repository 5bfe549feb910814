#include "gen/constructs/edges.hpp"

namespace lockstep::gen {
namespace {

/// Fills a graph's slots, never with an edge that would leave too few to connect it.
class Filler {
 public:
  Filler(const GraphRequest& request, std::vector<Value> ranks, Random& random)
      : request_(request),
        ranks_(std::move(ranks)),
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
      if (const auto edge = accept({random_vertex(), random_vertex()})) return edge;
    }
    const bool needs_bridge = must_connect() || request_.rules.is_forest();
    for (; needs_bridge && stray_ < n; ++stray_) {
      if (is_inside_component({0, stray_})) continue;
      for (int tries = 0; tries < 8; ++tries) {
        if (const auto edge = accept({random_.between(0, stray_ - 1), stray_})) return edge;
      }
    }
    for (; sweep_budget_ > 0; --sweep_budget_, sweep_ = (sweep_ + 1) % (n * n)) {
      if (const auto edge = accept({sweep_ / n, sweep_ % n})) return edge;
    }
    return std::nullopt;
  }

 private:
  bool must_connect() { return request_.rules.connected && vacant_ < graph_.components().count(); }

  bool is_inside_component(Edge edge) {
    return graph_.components().find(edge.from) == graph_.components().find(edge.to);
  }

  Value random_vertex() { return random_.between(0, request_.vertices - 1); }

  const GraphRequest& request_;
  std::vector<Value> ranks_;
  Random& random_;
  GrowingGraph graph_;
  Value vacant_;
  Value stray_ = 1;
  Value sweep_ = 0;
  Value sweep_budget_;
};

}  // namespace

std::uint64_t GrowingGraph::key(Edge edge) const {
  if (!rules_.directed && edge.from > edge.to) std::swap(edge.from, edge.to);
  return static_cast<std::uint64_t>(edge.from << 32 | edge.to);
}

const char* GrowingGraph::objection(Edge edge) {
  if (edge.from == edge.to && (rules_.simple || rules_.acyclic)) {
    return "joins a vertex to itself";
  }
  if (rules_.is_forest()) {
    return components_.find(edge.from) == components_.find(edge.to) ? "closes a cycle" : nullptr;
  }
  return rules_.simple && present_.contains(key(edge)) ? "repeats an earlier one" : nullptr;
}

void GrowingGraph::add(Edge edge) {
  components_.join(edge.from, edge.to);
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

std::optional<std::vector<Edge>> legal_graph(const GraphRequest& request, std::vector<Edge> wishes,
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
  Filler filler(request, std::move(ranks), random);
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
