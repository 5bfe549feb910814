#include "gen/format/state.hpp"

#include <unordered_set>

#include "base/error.hpp"

namespace lockstep::gen {
namespace {

std::uint64_t combine(std::uint64_t hash, Wide value) {
  return derive_seed(derive_seed(hash, static_cast<std::uint64_t>(value)),
                     static_cast<std::uint64_t>(value >> 64));
}

/// Hashes of (run of its loop, tuple) for one `distinct`.
struct SeenKeys : Collection {
  std::unordered_set<std::uint64_t> keys;
  std::vector<std::uint64_t> in_order;

  void undo_latest_change() override {
    keys.erase(in_order.back());
    in_order.pop_back();
  }
};

}  // namespace

State::State(const Format& format)
    : format_(format),
      values_(format.symbols.size()),
      loops_(format.symbols.size()),
      elements_(format.symbols.size()),
      codes_(format.symbols.size()) {
  for (const Symbol& symbol : format.symbols) {
    if (symbol.kind >= Symbol::Kind::counter) totals_.push_back(symbol.id);
  }
}

void State::fail_at(std::size_t offset, std::string_view cause) const {
  throw Error(format_.message_at(offset, cause));
}

Wide State::evaluate_operation(const Expr& expr) const {
  using enum Expr::Op;
  if (expr.op == whole) return codes_[expr.symbol];
  if (expr.op == length) return loops_[expr.symbol].count;
  const auto members = [&] { return static_cast<const Pool*>(collections_[expr.symbol].get()); };
  if (expr.op == has) return members()->has(evaluate(expr.operands));
  if (expr.op == least) return members()->span().low;
  if (expr.op == greatest) return members()->span().high;
  const Wide a = evaluate(expr.operands[0]);
  switch (expr.op) {
    case element: {
      const auto& list = elements_[expr.symbol];
      if (a >= 0 && a < std::ssize(list)) return list[static_cast<std::size_t>(a)];
      fail_at(expr.offset, fmt::format("index {} is outside `{}`, whose {} elements count from 0",
                                       a, format_[expr.symbol].name, list.size()));
    }
    case negate: return evaluate_arithmetic(expr, 0, a);
    case abs: return a < 0 ? evaluate_arithmetic(expr, 0, a) : a;
    case logical_not: return a == 0;
    case logical_and: return a != 0 && evaluate(expr.operands[1]) != 0;
    case logical_or: return a != 0 || evaluate(expr.operands[1]) != 0;
    default: return evaluate_arithmetic(expr, a, evaluate(expr.operands[1]));
  }
}

Wide State::evaluate_arithmetic(const Expr& expr, Wide a, Wide b) const {
  using enum Expr::Op;
  Wide result = 0;
  bool overflow = false;
  switch (expr.op) {
    case min: return std::min(a, b);
    case max: return std::max(a, b);
    case less: return a < b;
    case less_equal: return a <= b;
    case equal: return a == b;
    case not_equal: return a != b;
    case add: overflow = __builtin_add_overflow(a, b, &result); break;
    case multiply: overflow = __builtin_mul_overflow(a, b, &result); break;
    case divide:
    case remainder:
      if (b == 0) fail_at(expr.offset, "this divides by zero");
      if (b != -1) return expr.op == divide ? a / b : a % b;
      if (expr.op == divide) overflow = __builtin_sub_overflow(Wide{0}, a, &result);
      break;
    default: overflow = __builtin_sub_overflow(a, b, &result);
  }
  if (overflow) fail_at(expr.offset, "this overflows 128 bits");
  return result;
}

void State::start_loop(SymbolId loop, Value count) {
  loops_[loop] = {0, count};
  elements_[loop].clear();
  for (const SymbolId id : format_[loop].uses.resets) {
    using enum Aggregate::Function;
    const auto function = format_[id].aggregate->function;
    values_[id] = function == sum   ? 0
                  : function == min ? Interval::infinity
                  : function == max ? -Interval::infinity
                                    : 1;
    codes_[id] = ++runs_;
  }
}

void State::add_element(SymbolId sequence, Wide value) {
  const Symbol& symbol = format_[sequence];
  values_[sequence] = value;
  ++loops_[sequence].index;
  if (symbol.uses.keeps_elements) elements_[sequence].push_back(value);
  if (!symbol.uses.feeds.empty()) feed(symbol, Feed::Per::element);
}

void State::finish_sequence(SymbolId sequence, std::optional<Wide> code) {
  if (!code) {
    std::uint64_t hash = 0;
    for (const Wide element : elements_[sequence]) hash = combine(hash, element);
    code = hash;
  }
  codes_[sequence] = *code;
  feed(format_[sequence], Feed::Per::field);
  if (format_[sequence].uses.as_pool) fill_pool(sequence);
}

void State::keep_words(SymbolId list, std::vector<Wide> codes) {
  elements_[list] = std::move(codes);
  if (format_[list].uses.as_pool) fill_pool(list);
}

void State::fill_pool(SymbolId list) {
  Pool& members = collection<Pool>(list);
  members.restart(1);
  for (const Wide element : elements_[list]) members.add({element});
}

Member State::evaluate(const std::vector<Expr>& tuple) const {
  Member member{};
  for (std::size_t column = 0; column < tuple.size(); ++column) {
    member[column] = evaluate(tuple[column]);
    if (!Interval::of_values().contains(member[column]) && !is_word_code(member[column])) {
      fail_at(tuple[column].offset, "this does not fit in 64 bits, as a member of a pool must");
    }
  }
  return member;
}

void State::add_member(SymbolId id, const std::vector<Expr>& tuple) {
  const Member member = evaluate(tuple);
  if (!pool(id).can_hold(member)) {
    fail_at(tuple[0].offset, fmt::format("({}, {}) is not a pair of vertices of `{}`", member[0],
                                         member[1], format_[id].name));
  }
  if (!pool(id).add(member)) return;
  note_change(id);
  ++values_[id];
}

void State::remove_member(SymbolId id, const std::vector<Expr>& tuple) {
  if (!pool(id).remove(evaluate(tuple))) return;
  note_change(id);
  --values_[id];
}

void State::feed(const Symbol& anchor, Feed::Per per) {
  for (const Feed& feed : anchor.uses.feeds) {
    if (feed.per != per) continue;
    using enum Aggregate::Function;
    const SymbolId id = feed.aggregate;
    const Aggregate& aggregate = *format_[id].aggregate;
    Wide& total = values_[id];
    if (aggregate.function == distinct) {
      auto key = static_cast<std::uint64_t>(codes_[id]);
      for (const Expr& argument : feed.arguments) key = combine(key, evaluate(argument));
      if (auto& seen = collection<SeenKeys>(id); seen.keys.insert(key).second) {
        seen.in_order.push_back(key);
        note_change(id);
        ++distinct_keys_;
        continue;
      }
      total = 0;
      if (aggregate.enforced) collision_ = id;
      continue;
    }
    const Wide term = evaluate(feed.arguments[0]);
    if (aggregate.function != sum) {
      total = aggregate.function == min ? std::min(total, term) : std::max(total, term);
    } else if (__builtin_add_overflow(total, term, &total)) {
      fail_at(format_[id].offset, "this overflows 128 bits");
    }
  }
}

State::Checkpoint State::checkpoint() const {
  Checkpoint checkpoint{
      .changes = changes_.size(), .distinct_keys = distinct_keys_, .collision = collision_};
  checkpoint.totals.reserve(totals_.size());
  for (const SymbolId id : totals_) checkpoint.totals.push_back(values_[id]);
  return checkpoint;
}

void State::roll_back(const Checkpoint& checkpoint) {
  invariant(checkpoint.changes <= changes_.size(), "checkpoints are undone latest first");
  for (std::size_t i = 0; i < totals_.size(); ++i) values_[totals_[i]] = checkpoint.totals[i];
  for (; changes_.size() > checkpoint.changes; changes_.pop_back()) {
    collections_[changes_.back()]->undo_latest_change();
  }
  distinct_keys_ = checkpoint.distinct_keys;
  collision_ = checkpoint.collision;
}

}  // namespace lockstep::gen
