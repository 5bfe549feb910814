// `let f = forest(n)`, and the pairs of its vertices: `(u, v):apart(f)` and `(u, v):joined(f)`.
#include "gen/constructs/euler_tours.hpp"
#include "gen/constructs/number.hpp"
#include "gen/constructs/scalar.hpp"

namespace lockstep::gen {
namespace {

/// A pool of edges that knows its trees. Members hold vertices as the input numbers them, and all
/// else counts from 0.
class Forest : public Pool {
 public:
  void plant(Value vertices, int base) {
    restart(2);
    tours_ = EulerTours(vertices);
    vertices_ = vertices;
    base_ = base;
    cut_ends_.clear();
    untouched_ = 1;
  }

  EulerTours& tours() { return tours_; }
  Value vertices() const { return vertices_; }
  bool is_one_tree() const { return size() + 1 >= vertices_; }

  bool can_hold(const Member& edge) const override {
    const Interval all{base_, vertices_ - 1 + base_};
    return all.contains(edge[0]) && all.contains(edge[1]);
  }

  /// A vertex outside vertex 0's tree: an end of the latest cut that has not healed, or else the
  /// lowest. Requires !is_one_tree(). Amortised O(log n).
  Value stray() {
    for (; !cut_ends_.empty(); cut_ends_.pop_back()) {
      if (!tours_.are_joined(0, cut_ends_.back())) return cut_ends_.back();
    }
    while (tours_.are_joined(0, untouched_)) ++untouched_;
    return untouched_;
  }

 private:
  Member canonical(const Member& edge) const override {
    return {std::min(edge[0], edge[1]), std::max(edge[0], edge[1])};
  }
  bool takes(const Member& edge) override { return !tours_.are_joined(end(edge, 0), end(edge, 1)); }
  void on_enter(std::size_t id, const Member& edge) override {
    tours_.link(end(edge, 0), end(edge, 1), id);
  }
  void on_leave(std::size_t id, const Member& edge) override {
    tours_.cut(id);
    cut_ends_.insert(cut_ends_.end(), {end(edge, 0), end(edge, 1)});
  }
  Value end(const Member& edge, std::size_t which) const { return key_of(edge[which]) - base_; }

  EulerTours tours_;
  Value vertices_ = 0;
  int base_ = 1;
  /// Every tree but vertex 0's has a vertex among these ends, or from `untouched_` on.
  std::vector<Value> cut_ends_;
  Value untouched_ = 1;
};

class ForestStart : public Construct {
 public:
  ForestStart(Parser& parser, const FieldName& name)
      : vertices_(parse_whole_number(parser)), base_(parse_base_and_close(parser)) {
    Scopes& scopes = parser.scopes;
    PoolType::Column end{.base = base_, .bounded_by = vertices_.symbols()};
    for (const SymbolId id : end.bounded_by) {
      if (scopes[id].kind != Symbol::Kind::counter) continue;
      parser.scanner.reject_at(vertices_.offset,
                               "a forest's size cannot be a counter, which changes");
    }
    for (const SymbolId id : end.bounded_by) scopes.mark_size(id);
    const SymbolId shape = scopes.declare({.kind = Symbol::Kind::pattern_only,
                                           .name = "shape",
                                           .full_name = name.text + ".shape",
                                           .role = {.in_graph = Role::InGraph::shape}});
    id_ = scopes.declare({.kind = Symbol::Kind::counter,
                          .name = name.text,
                          .offset = name.offset,
                          .range = {0, max_cells},
                          .pool = PoolType{{end, end}, vertices_, shape}});
    scopes.bind(name.text, name.offset, id_);
  }

  void read(Reader& reader) const override {
    if (start(reader.state())) return;
    reader.reject(fmt::format("a forest has from 0 to {} vertices, not {}", max_cells,
                              reader.state().evaluate(vertices_)));
  }

  void emit(Emitter& emitter) const override {
    emitter.line("{}.plant({}, {});", emitter.variable(id_), emitter.expression(vertices_), base_);
  }

  void write(Writer& /*writer*/) const override {}

  bool build(Builder& builder) const override {
    return start(builder.state()) || builder.dead_end(vertices_.offset);
  }

 private:
  bool start(State& state) const {
    const Wide vertices = state.evaluate(vertices_);
    if (vertices < 0 || vertices > max_cells) return false;
    state.collection<Forest>(id_).plant(static_cast<Value>(vertices), base_);
    state.set(id_, 0);
    return true;
  }

  Expr vertices_;
  int base_;
  SymbolId id_ = no_symbol;
};

/// Two vertices are drawn as any fields are, and the second is moved if they do not suit.
class VertexPair : public Construct {
 public:
  VertexPair(Parser& parser, const std::vector<FieldName>& names, bool joined) : joined_(joined) {
    const std::size_t start = parser.scanner.offset();
    forest_ = parse_collection(parser);
    parser.scanner.expect(")");
    const auto type = parser.scopes[forest_].pool;
    if (!type || !type->is_forest()) {
      parser.scanner.reject_at(start, "expected a forest; start one with `let f = forest(n)`");
    }
    columns_of(parser, forest_, names.size(), names[0].offset);
    base_ = *type->columns[0].base;
    for (std::size_t i = 0; i < 2; ++i) {
      ends_[i] = std::make_unique<Scalar>(parser, names[i],
                                          positions(*type->vertices, base_, "the vertices' range"));
      parser.scopes.bind(names[i].text, names[i].offset, ends_[i]->id());
    }
  }

  void read(Reader& reader) const override {
    for (const auto& end : ends_) end->read(reader);
    State& state = reader.state();
    const auto u = static_cast<Value>(state.value(ends_[0]->id()));
    const auto v = static_cast<Value>(state.value(ends_[1]->id()));
    if (state.collection<Forest>(forest_).tours().are_joined(u - base_, v - base_) == joined_)
      return;
    reader.reject(fmt::format("{} and {} are {}", u, v, complaint(reader.format())));
  }

  void emit(Emitter& emitter) const override {
    for (const auto& end : ends_) end->emit(emitter);
    emitter.line("require({}{}.are_joined({}, {}), {});", joined_ ? "" : "!",
                 emitter.variable(forest_), emitter.variable(ends_[0]->id()),
                 emitter.variable(ends_[1]->id()),
                 Emitter::literal("these vertices are " + complaint(emitter.format())));
  }

  void write(Writer& writer) const override {
    for (const auto& end : ends_) end->write(writer);
  }

  bool build(Builder& builder) const override {
    auto& forest = builder.state().collection<Forest>(forest_);
    if (!joined_ && forest.is_one_tree()) {
      return builder.dead_end(builder.format()[ends_[0]->id()].offset);
    }
    auto pair = follows_shape(builder) ? by_shape(builder, forest) : drawn(builder, forest);
    if (!pair) return false;
    auto& [u, v] = *pair;
    if (forest.tours().are_joined(u, v) != joined_) {
      builder.note_stale();
      joined_ ? bring_together(forest, u, v) : set_apart(forest, u, v);
    }
    return ends_[0]->place(builder, u + base_) && ends_[1]->place(builder, v + base_);
  }

 private:
  using Ends = std::array<Value, 2>;

  std::string complaint(const Format& format) const {
    return fmt::format("in {} of `{}`", joined_ ? "different trees" : "one tree",
                       format[forest_].name);
  }

  bool follows_shape(Builder& builder) const {
    const Format& format = builder.format();
    if (joined_ || builder.source().is_exhaustive()) return false;
    const auto wishes = builder.wishes_from(ends_[0]->id());
    const auto is_free = [&](const auto& end) {
      return (wishes.empty() || wishes[0].symbol != end->id()) &&
             !builder.is_retrying(format[end->id()]);
    };
    return std::ranges::all_of(ends_, is_free) &&
           !builder.source().is_uniform(format[format[forest_].pool->shape]);
  }

  /// Hangs a stray vertex under an earlier one, as `tree` does. That grows the shape, and mends it
  /// after a cut.
  std::optional<Ends> by_shape(Builder& builder, Forest& forest) const {
    const Format& format = builder.format();
    const Symbol& second = format[ends_[1]->id()];
    const Progress at = builder.state().progress(second.loop);
    const Value child = forest.stray();
    const Value parent =
        builder.source().draw(format[format[forest_].pool->shape], {0, child - 1}, at);
    return builder.source().draw(second, {0, 1}, at) == 0 ? Ends{parent, child}
                                                          : Ends{child, parent};
  }

  std::optional<Ends> drawn(Builder& builder, const Forest& forest) const {
    Ends pair{};
    for (std::size_t i = 0; i < 2; ++i) {
      const auto vertex =
          builder.choose(builder.format()[ends_[i]->id()], {base_, forest.vertices() - 1 + base_});
      if (!vertex) return std::nullopt;
      builder.state().suppose(ends_[i]->id(), *vertex);
      pair[i] = *vertex - base_;
    }
    return pair;
  }

  /// v's number says which vertex of another tree takes its place.
  static void set_apart(Forest& forest, Value u, Value& v) {
    v = forest.tours().after(forest.tours().are_joined(0, u) ? forest.stray() : 0, v);
  }

  void bring_together(Forest& forest, Value& u, Value& v) const {
    // Among few edges nearly every vertex is alone, and a path to itself asks little.
    if (forest.size() > 0 && forest.tours().size_of_tree(u) == 1) {
      u = key_of(forest.by_value(u % forest.size())[v % 2]) - base_;
    }
    const Value others = forest.tours().size_of_tree(u) - 1;
    v = others == 0 ? u : forest.tours().after(u, 1 + v % others);
  }

  bool joined_;
  SymbolId forest_ = no_symbol;
  int base_ = 1;
  std::array<std::unique_ptr<Scalar>, 2> ends_;
};

}  // namespace

ConstructPtr parse_forest(Parser& parser, const FieldName& name) {
  return std::make_unique<ForestStart>(parser, name);
}

ConstructPtr parse_apart(Parser& parser, const std::vector<FieldName>& names) {
  return std::make_unique<VertexPair>(parser, names, false);
}

ConstructPtr parse_joined(Parser& parser, const std::vector<FieldName>& names) {
  return std::make_unique<VertexPair>(parser, names, true);
}

}  // namespace lockstep::gen
