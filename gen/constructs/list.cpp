// `a:list(n, [1, 9], sorted, distinct)` and `p:list(n as i, [1, n - i])`.
#include <numeric>
#include <unordered_set>

#include "gen/constructs/sequence.hpp"
#include "gen/format/estimate.hpp"

namespace lockstep::gen {
namespace {

/// Moves equal values apart, keeping their order by size. Distinct values stay as they are.
/// Requires that `range` holds them all, and has room.
void spread(std::vector<Value>& values, Interval range) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(values[i], i); });
  Wide next = range.low;
  Wide ceiling = range.high - std::ssize(values) + 1;
  for (const std::size_t i : order) {
    values[i] = Interval{next, ceiling++}.nearest(values[i]);
    next = Wide{values[i]} + 1;
  }
}

class List : public Sequence {
 public:
  List(Parser& parser, const FieldName& name, Count count, std::optional<SymbolId> index,
       std::unique_ptr<Domain> domain)
      : Sequence(parser, name, std::move(count)),
        index_(index),
        domain_(std::move(domain)),
        order_(parse_list_order(parser)) {
    if (index_ && (order_.sorted || order_.distinct))
      parser.scanner.reject_at(name.offset, "a list with an index cannot be sorted or distinct");
    domain_->adopt(parser, id_);
    numeric_ = parser.scopes[id_].type == Expr::Type::number;
    parser.scopes.bind(name.text, name.offset, id_);
  }

  void read(Reader& reader) const override {
    const Symbol& symbol = reader.format()[id_];
    const Value count = start_list(reader, count_, id_);
    std::unordered_set<Value> seen;
    for (Value i = 0; i < count; ++i) {
      if (index_) reader.state().set(*index_, i);
      const Value value = domain_->read(reader, symbol);
      if (order_.sorted && i > 0 && key(value) < key(reader.cells().back().value)) {
        reader.reject(fmt::format("{} is less than the value before it, but the list is sorted",
                                  reader.describe(symbol)));
      }
      if (order_.distinct && !seen.insert(value).second) {
        reader.reject(fmt::format("{} repeats an earlier value, but the list is distinct",
                                  reader.describe(symbol)));
      }
      add(reader, value, domain_->meaning(value));
    }
    reader.state().finish_sequence(id_);
  }

  void emit(Emitter& emitter) const override {
    std::vector<std::string> checks;
    if (order_.sorted)
      checks.emplace_back(numeric_ ? "{0}.require_sorted({0}.last);" : "{0}.require_sorted(rank);");
    if (order_.distinct) checks.emplace_back("{0}.require_new({0}.last);");
    if (index_) {
      emitter.set(*index_, "0");
      checks.push_back(emitter.variable(*index_) + " = {0}.done;");
    }
    emit_tokens(emitter, *domain_, checks);
  }

  void write(Writer& writer) const override { write_tokens(writer, *domain_); }

  bool build(Builder& builder) const override {
    const Symbol& symbol = builder.format()[id_];
    const auto count = count_.build(builder, id_);
    if (!count) return false;
    const auto range_at = [&](Value i) {
      if (index_) builder.state().set(*index_, i);
      return domain_->range(builder.state());
    };
    const Interval range = range_at(0);
    const bool distinct = order_.distinct || (!index_ && is_required_distinct(builder.format()));
    if (distinct && *count > range.width()) return builder.run_dry(symbol, range.width());
    const bool reorders = order_.sorted || distinct;
    const auto start = reorders ? builder.state().checkpoint() : State::Checkpoint{};
    for (Value i = 0; i < *count; ++i) {
      const auto value = builder.choose(symbol, index_ ? range_at(i) : range);
      if (!value) return builder.run_dry(symbol, i);
      add(builder, *value, domain_->meaning(*value));
    }
    if (reorders) {
      builder.state().roll_back(start);
      reorder(builder, *count, range, distinct);
    }
    builder.state().finish_sequence(id_);
    return true;
  }

 private:
  /// Numbers sort by value, and other tokens in the order of their set.
  Wide key(Value value) const { return numeric_ ? domain_->meaning(value) : value; }

  /// Whether a `require distinct(...)` over the elements asks what the option does.
  bool is_required_distinct(const Format& format) const {
    return std::ranges::any_of(format[id_].uses.feeds, [&](const Feed& feed) {
      return feed.per == Feed::Per::element && format[feed.aggregate].aggregate->enforced;
    });
  }

  /// Takes back the elements just built, and adds them again sorted or distinct.
  void reorder(Builder& builder, Value count, Interval range, bool distinct) const {
    std::vector<Value> values(count);
    std::transform(builder.cells().end() - count, builder.cells().end(), values.begin(),
                   [](const Cell& cell) { return cell.value; });
    builder.cells().resize(builder.cells().size() - count);
    if (distinct) spread(values, range);
    if (order_.sorted) std::ranges::sort(values, {}, [&](Value value) { return key(value); });
    builder.state().start_loop(id_, count);
    for (const Value value : values) add(builder, value, domain_->meaning(value));
  }

  std::optional<SymbolId> index_;
  std::unique_ptr<Domain> domain_;
  ListOrder order_;
  bool numeric_ = true;
};

/// `as i`: a counter that the list sets before each element. Only the elements' domain may use it.
std::optional<SymbolId> parse_index(Parser& parser, const Count& count) {
  if (!parser.scanner.accept_word("as")) return std::nullopt;
  const std::size_t start = parser.scanner.offset();
  const std::string name = parser.scanner.take_name();
  const Wide last = std::max<Wide>(0, static_range(parser.format, count.expr()).high - 1);
  const SymbolId id = parser.scopes.declare(
      {.kind = Symbol::Kind::counter, .name = name, .offset = start, .range = {0, last}});
  parser.scopes.bind(name, start, id);
  return id;
}

}  // namespace

ListOrder parse_list_order(Parser& parser) {
  ListOrder order;
  while (parser.scanner.accept(",")) {
    (parse_option(parser, {"sorted", "distinct"}) == "sorted" ? order.sorted : order.distinct) =
        true;
  }
  parser.scanner.expect(")");
  return order;
}

ConstructPtr parse_list(Parser& parser, const FieldName& name) {
  Count count(parser, fmt::format("len({})", name.text));
  const bool takes_rest = count.is_unsaid();
  const std::optional<SymbolId> index = parse_index(parser, count);
  if (!parser.scanner.accept(",")) parser.scanner.reject_unexpected("`,` and the elements' domain");
  ConstructPtr list =
      !index && parser.scanner.accept_word("string")
          ? parse_word_list(parser, name, std::move(count))
          : std::make_unique<List>(parser, name, std::move(count), index, parse_domain(parser));
  if (index) parser.scopes.unbind(*index);
  if (takes_rest) parser.line_ender = "a list with no stated length";
  return list;
}

}  // namespace lockstep::gen
