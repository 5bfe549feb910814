// `tree(n)` and `graph(n, m, connected, simple, ...)`: a loop of edge lines.
//
// A fresh graph is a backbone whose shape is a pattern of parents, and further edges whose ends
// are patterns too. Three more patterns then number the vertices, order the lines and turn them.
#include "base/text.hpp"
#include "gen/constructs/edges.hpp"
#include "gen/constructs/line.hpp"
#include "gen/constructs/loop.hpp"
#include "gen/format/estimate.hpp"

namespace lockstep::gen {
namespace {

/// What the parentheses say, and the symbols for its patterns, which are declared before the loop.
struct Header {
  FieldName keyword;
  Expr vertices;
  Expr edges;
  GraphRules rules;
  int base = 1;
  SymbolId shape = no_symbol;
  SymbolId labels = no_symbol;
  SymbolId order = no_symbol;
  SymbolId turned = no_symbol;
};

/// Narrows n and m to the pairs for which such a graph exists.
void require_feasible(Scopes& scopes, const Header& header) {
  using enum Expr::Op;
  const auto of = Expr::binary;
  const Expr& n = header.vertices;
  const Expr& m = header.edges;
  const GraphRules& rules = header.rules;
  const Expr n_less_one = of(subtract, n, Expr::number(1));
  const Expr pairs = of(multiply, n, n_less_one);
  if (rules.connected) scopes.constrain(of(less_equal, n_less_one, m));
  if (rules.is_forest()) scopes.constrain(of(less_equal, m, of(max, n_less_one, Expr::number(0))));
  if (rules.simple) {
    const int edges_per_pair = rules.directed && !rules.acyclic ? 1 : 2;
    scopes.constrain(of(less_equal, of(multiply, m, Expr::number(edges_per_pair)), pairs));
  }
  if (rules.simple && rules.bipartite) {
    const Expr across = of(divide, of(multiply, n, n), Expr::number(4));
    const int ways = rules.directed && !rules.acyclic ? 2 : 1;
    scopes.constrain(of(less_equal, m, of(multiply, across, Expr::number(ways))));
  }
  if (rules.strongly_connected) {
    const Expr least = rules.bipartite ? of(add, n, of(remainder, n, Expr::number(2))) : n;
    scopes.constrain(of(logical_or, of(less_equal, n, Expr::number(1)), of(less_equal, least, m)));
  }
  scopes.constrain(of(logical_or, of(equal, m, Expr::number(0)),
                      of(less_equal, Expr::number(rules.acyclic || rules.bipartite ? 2 : 1), n)));
}

void parse_graph_options(Parser& parser, Header& header) {
  GraphRules& rules = header.rules;
  while (parser.scanner.accept(",")) {
    const auto option =
        parse_option(parser, {"connected", "simple", "directed", "acyclic", "bipartite",
                              "strongly_connected", "reachable", "base"});
    rules.strongly_connected |= option == "strongly_connected";
    rules.reachable |= option == "reachable";
    rules.connected |= option == "connected" || rules.has_ways();
    rules.simple |= option == "simple";
    rules.directed |= option == "directed" || rules.has_ways();
    rules.acyclic |= option == "acyclic";
    rules.bipartite |= option == "bipartite";
    if (option == "base") header.base = parse_option_value(parser, {0, 1});
  }
  if (rules.strongly_connected && rules.acyclic) {
    parser.scanner.reject_at(header.keyword.offset, "a strongly connected graph cannot be acyclic");
  }
  // Every forest is bipartite.
  if (rules.is_forest()) rules.bipartite = false;
  parser.scanner.expect(")");
}

Header parse_header(Parser& parser) {
  Scanner& scanner = parser.scanner;
  Header header{.keyword = {std::string(scanner.peek_word()), scanner.offset()}};
  GraphRules& rules = header.rules;
  scanner.accept_word(header.keyword.text);
  scanner.expect("(");
  header.vertices = parse_whole_number(parser);
  if (header.keyword.text == "tree") {
    header.edges = Expr::binary(Expr::Op::subtract, header.vertices, Expr::number(1));
    rules = {.connected = true, .acyclic = true};
    header.base = parse_base_and_close(parser);
  } else {
    if (!scanner.accept(",")) scanner.reject_unexpected("`,` and the number of edges");
    header.edges = parse_whole_number(parser);
    parse_graph_options(parser, header);
    require_feasible(parser.scopes, header);
  }
  const auto declare = [&](const std::string& name, Role::InGraph part) {
    return parser.scopes.declare({.kind = Symbol::Kind::pattern_only,
                                  .name = name,
                                  .full_name = header.keyword.text + "." + name,
                                  .role = {.in_graph = part}});
  };
  header.shape = declare("shape", Role::InGraph::shape);
  header.labels = declare("labels", Role::InGraph::labels);
  header.order = declare("order", Role::InGraph::order);
  header.turned = declare("turned", Role::InGraph::turned);
  return header;
}

/// A vertex on an edge line.
class EdgeEnd : public SettledScalar {
 public:
  EdgeEnd(Parser& parser, const Header& header, const std::string& name)
      : SettledScalar(parser, {name, header.keyword.offset},
                      positions(header.vertices, header.base, "the vertices' range")) {
    parser.scopes[id()].role.in_graph = Role::InGraph::edge_end;
    parser.scopes[id()].full_name = header.keyword.text + "." + name;
  }
};

class Graph : public Loop {
 public:
  Graph(Parser& parser, Header header)
      : Loop(parser, header.keyword, Count(header.edges)), header_(std::move(header)) {
    auto line = std::make_unique<Line>(parser);
    for (const auto& [name, id] : {std::pair{"u", &from_}, std::pair{"v", &to_}}) {
      auto end = std::make_unique<EdgeEnd>(parser, header_, name);
      *id = end->id();
      line->add(std::move(end));
    }
    line->parse_fields(parser);
    if (parser.scanner.accept_word("as")) {
      for (const SymbolId end : {from_, to_}) {
        const std::size_t start = parser.scanner.offset();
        parser.scopes[end].name = parser.scanner.take_name();
        parser.scopes.bind(parser.scopes[end].name, start, end);
      }
      line->parse_fields(parser);
    }
    line->parse_tail(parser);
    body_ = std::move(line);
    parser.scopes.close();
  }

  void read(Reader& reader) const override {
    const Wide vertices = reader.state().evaluate(header_.vertices);
    if (vertices < 0 || vertices > max_cells) {
      reader.reject(fmt::format("a graph has from 0 to {} vertices, not {}", max_cells, vertices));
    }
    const auto n = static_cast<Value>(vertices);
    const Value count = count_.start_reading(reader, id_);
    GrowingGraph graph(header_.rules, n);
    std::vector<Edge> edges;
    std::vector<std::size_t> offsets;
    const auto reject = [&](std::size_t i, std::string_view cause) {
      reader.reject_at(offsets[i], fmt::format("the edge {} {} {}", edges[i].from + header_.base,
                                               edges[i].to + header_.base, cause));
    };
    for (Value index = 0; index < count; ++index) {
      const std::size_t marker = reader.cells().size();
      read_repetition(reader, index);
      edges.push_back({reader.cells()[marker + 1].value - header_.base,
                       reader.cells()[marker + 2].value - header_.base});
      offsets.push_back(reader.line_offset());
      if (const char* cause = graph.objection(edges.back())) reject(index, cause);
      graph.add(edges.back());
    }
    if (header_.rules.connected && graph.components().count() > 1) {
      reader.reject(fmt::format("the graph ends here in {} parts, but must be connected",
                                graph.components().count()));
    }
    if (header_.rules.strongly_connected && !is_strongly_connected(n, edges)) {
      reader.reject("the graph that ends here is not strongly connected");
    }
    if (header_.rules.reachable && !reaches_all(n, edges)) {
      reader.reject(fmt::format("in the graph that ends here, vertex {} does not reach all others",
                                header_.base));
    }
    if (!header_.rules.is_dag()) return;
    if (const auto index = edge_on_cycle(n, edges)) reject(*index, "is on a cycle");
  }

  void emit(Emitter& emitter) const override {
    const GraphRules& rules = header_.rules;
    std::vector<std::string_view> flags;
    if (rules.connected) flags.emplace_back("connected");
    if (rules.simple) flags.emplace_back("simple");
    if (rules.directed) flags.emplace_back("directed");
    if (rules.acyclic) flags.emplace_back("acyclic");
    if (rules.bipartite) flags.emplace_back("bipartite");
    if (rules.strongly_connected) flags.emplace_back("strongly_connected");
    if (rules.reachable) flags.emplace_back("reachable");
    if (flags.empty()) flags.emplace_back("0");
    const std::string graph = emitter.variable(id_) + "_edges";
    emitter.comment(header_.keyword.offset);
    emitter.line("Graph {}({}, {}, {});", graph, emitter.expression(header_.vertices), header_.base,
                 fmt::join(flags, " | "));
    emit_repetitions(emitter, [&] {
      emitter.line("{}.add({}, {});", graph, emitter.variable(from_), emitter.variable(to_));
    });
    emitter.line("{}.finish();", graph);
  }

  bool build(Builder& builder) const override {
    const Symbol& loop = builder.format()[id_];
    const auto count = count_.build(builder, id_);
    if (!count) return false;
    const Wide vertices = builder.state().evaluate(header_.vertices);
    if (vertices < 0 || vertices > max_cells) return builder.dead_end(loop.offset);
    const auto n = static_cast<Value>(vertices);

    Lines lines = take_lines(builder);
    lines.resize(std::min<std::size_t>(lines.size(), *count));

    const GraphRequest request{
        .rules = header_.rules,
        .vertices = n,
        .edges = *count,
        .admissible = [&](Edge edge) { return admissible(builder.state(), edge); },
        .propose = [&](Value slot) { return propose(builder, n, {slot, *count}); }};
    const auto edges =
        builder.source().is_exhaustive()
            ? proposed_graph(request)
            : legal_graph(request, wishes(builder, request, lines), builder.random());
    if (!edges) {
      builder.add_waste(n + *count);
      return builder.dead_end(loop.offset);
    }

    Draft settled;
    for (std::size_t i = 0; i < edges->size(); ++i) {
      settled.insert(settled.end(), {{id_, 0},
                                     {from_, (*edges)[i].from + header_.base},
                                     {to_, (*edges)[i].to + header_.base}});
      if (i >= lines.size()) continue;
      std::ranges::copy_if(lines[i], std::back_inserter(settled),
                           [&](const Cell& cell) { return cell.symbol > to_; });
    }
    return build_settled(builder, settled);
  }

  /// An erased vertex merges into a neighbour, so that a path through it stays a path.
  void erase(Eraser& eraser) const override {
    const auto counted_by = as_affine(header_.vertices);
    if (!counted_by || counted_by->symbol != eraser.size()) {
      Loop::erase(eraser);
      return;
    }
    const Format& format = eraser.format();
    const Value first = eraser.erasure().first + header_.base;
    const Interval erased{first, first + eraser.erasure().count - 1};
    std::vector<std::span<const Cell>> lines;
    Value highest = 0;
    while (eraser.next_is(id_)) {
      lines.push_back(eraser.rest().first(format.end_of(eraser.rest(), 0)));
      eraser.skip(lines.back().size());
      highest = std::max({highest, lines.back()[1].value, lines.back()[2].value});
    }
    DisjointSets merged(highest + 1);
    const auto contracted = std::erase_if(lines, [&](std::span<const Cell> line) {
      Value keeper = merged.find(line[1].value);
      Value other = merged.find(line[2].value);
      if (erased.contains(keeper)) std::swap(keeper, other);
      if (erased.contains(other)) merged.join(keeper, other);
      return erased.contains(other);
    });
    for (const auto line : lines) {
      for (Cell cell : line) {
        if (cell.symbol == from_ || cell.symbol == to_) cell.value = merged.find(cell.value);
        eraser.add_cell({cell.symbol, eraser.renumbered(cell)});
      }
    }
    eraser.lower_count(format[id_], static_cast<Value>(contracted));
  }

  std::vector<Draft> simplify(const Format& format, const Case& input,
                              std::size_t at) const override {
    std::vector<Draft> drafts = Loop::simplify(format, input, at);
    Draft& turned = drafts.emplace_back(input.draft());
    std::swap(turned[at + 1].value, turned[at + 2].value);
    return drafts;
  }

 private:
  bool admissible(State& state, Edge edge) const {
    const Value from = edge.from + header_.base;
    const Value to = edge.to + header_.base;
    state.suppose(from_, from);
    return may_hold(state, state.format()[from_], {from, from}) &&
           may_hold(state, state.format()[to_], {to, to});
  }

  Edge propose(Builder& builder, Value vertices, Progress at) const {
    return {builder.source().draw(builder.format()[from_], {0, vertices - 1}, at),
            builder.source().draw(builder.format()[to_], {0, vertices - 1}, at)};
  }

  std::vector<Edge> wishes(Builder& builder, const GraphRequest& request,
                           const std::vector<std::span<const Cell>>& lines) const {
    if (request.vertices == 0) return {};
    if (lines.empty()) return fresh_edges(builder, request);
    std::vector<Edge> edges;
    const Interval vertex{0, request.vertices - 1};
    for (Value slot = 0; slot < request.edges; ++slot) {
      Edge& edge = edges.emplace_back(request.propose(slot));
      if (slot >= std::ssize(lines)) continue;
      for (const Cell& cell : lines[slot]) {
        if (cell.symbol == from_) edge.from = vertex.nearest(Wide{cell.value} - header_.base);
        if (cell.symbol == to_) edge.to = vertex.nearest(Wide{cell.value} - header_.base);
      }
    }
    return edges;
  }

  /// A spanning tree, if the rules or the recipe ask for one. For strong connection each of its
  /// paths also leads back to an earlier one, and it branches only while edges are left for that.
  std::vector<Edge> backbone(Builder& builder, const GraphRequest& request) const {
    const Symbol& shape = builder.format()[header_.shape];
    const GraphRules& rules = header_.rules;
    const Value n = request.vertices;
    std::vector<Edge> edges;
    if (!rules.connected && !rules.is_forest() && builder.source().is_uniform(shape)) return edges;
    Value spare = request.edges - n;
    Value earlier = 1;
    for (Value child = 1; child < n && child <= request.edges; ++child) {
      Value parent = builder.source().draw(shape, {0, child - 1}, {child - 1, n - 1});
      if (rules.strongly_connected && spare <= 0) parent = child - 1;
      if (rules.strongly_connected && parent != child - 1) {
        edges.push_back(
            {child - 1, builder.random().between(0, std::exchange(earlier, child) - 1)});
        --spare;
      }
      edges.push_back({parent, child});
    }
    if (rules.strongly_connected && n > 1 && spare >= 0) {
      edges.push_back({n - 1, builder.random().between(0, earlier - 1)});
    }
    return edges;
  }

  std::vector<Edge> fresh_edges(Builder& builder, const GraphRequest& request) const {
    const Format& format = builder.format();
    Source& source = builder.source();
    const GraphRules& rules = header_.rules;
    const Value n = request.vertices;
    std::vector<Edge> edges = backbone(builder, request);
    while (std::ssize(edges) < request.edges) {
      Edge& edge = edges.emplace_back(request.propose(std::ssize(edges)));
      if (rules.is_dag() && edge.from > edge.to) std::swap(edge.from, edge.to);
    }
    if (rules.bipartite && n > 1) {
      const Sides sides(n, edges, request.pairs());
      for (Edge& edge : edges) {
        if (!sides.part(edge)) edge.to = sides.random_partner(edge.from, builder.random());
      }
    }
    std::vector<Value> labels = builder.arrangement(format[header_.labels], n);
    if (rules.reachable) std::swap(labels[0], *std::ranges::find(labels, 0));
    std::vector<Edge> arranged;
    for (const Value index : builder.arrangement(format[header_.order], request.edges)) {
      Edge& edge = arranged.emplace_back(Edge{labels[edges[index].from], labels[edges[index].to]});
      if (!rules.is_dag() && !rules.has_ways() &&
          source.draw(format[header_.turned], {0, 1}, {index, request.edges}) == 1) {
        std::swap(edge.from, edge.to);
      }
    }
    return arranged;
  }

  Header header_;
  SymbolId from_ = no_symbol;
  SymbolId to_ = no_symbol;
};

}  // namespace

ConstructPtr parse_graph(Parser& parser) {
  return std::make_unique<Graph>(parser, parse_header(parser));
}

}  // namespace lockstep::gen
