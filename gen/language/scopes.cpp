#include "gen/language/scopes.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gen/format/estimate.hpp"

namespace lockstep::gen {
namespace {

constexpr int max_depth = 16;
constexpr SymbolId max_symbols = 1000;

void add_once(std::vector<SymbolId>& ids, SymbolId id) {
  if (std::ranges::find(ids, id) == ids.end()) ids.push_back(id);
}

/// Whether two expressions are the same but for where they stand.
bool is_same(const Expr& a, const Expr& b) {
  return a.op == b.op && a.symbol == b.symbol && a.constant == b.constant &&
         std::ranges::equal(a.operands, b.operands, is_same);
}

}  // namespace

Scopes::Scopes(Format& format, Scanner& scanner) : format_(format), scanner_(scanner), scopes_(1) {}

SymbolId Scopes::declare(Symbol symbol) {
  if (next_id() == max_symbols) {
    scanner_.reject(fmt::format("a format may have at most {} fields and blocks", max_symbols));
  }
  const Scope& scope = scopes_[current_];
  symbol.id = symbol.last = next_id();
  symbol.loop = symbol.kind == Symbol::Kind::sequence ? symbol.id : scope.loop;
  symbol.tag = scope.tag;
  if (symbol.full_name.empty()) {
    const bool after_tag = scope.tag != no_symbol && !symbol.is_tag();
    symbol.full_name = after_tag ? format_[scope.tag].name + "." + symbol.name : symbol.name;
  }
  scope_of_.push_back(current_);
  return format_.symbols.emplace_back(std::move(symbol)).id;
}

void Scopes::bind(const std::string& name, std::size_t offset, Expr meaning) {
  if (find(name, current_) != nullptr) {
    scanner_.reject_at(offset,
                       fmt::format("`{}` is already defined here; choose another name", name));
  }
  scopes_[current_].names[name] = std::move(meaning);
}

void Scopes::bind(const std::string& name, std::size_t offset, SymbolId id) {
  Expr meaning = Expr::of(id);
  meaning.type = format_[id].type;
  meaning.digits = format_[id].digits;
  bind(name, offset, std::move(meaning));
}

const Expr* Scopes::find(const std::string& name, ScopeId scope) const {
  for (;; scope = scopes_[scope].parent) {
    const auto& names = scopes_[scope].names;
    if (const auto found = names.find(name); found != names.end()) return &found->second;
    if (scope == 0) return nullptr;
  }
}

std::optional<SymbolId> Scopes::find_word_list(const std::string& name) const {
  for (ScopeId scope = current_;; scope = scopes_[scope].parent) {
    for (SymbolId id = next_id(); id-- > 0;) {
      const Symbol& symbol = format_[id];
      if (symbol.is_word_list() && symbol.name == name && scope_of(id) == scope) return id;
    }
    if (scope == 0) return std::nullopt;
  }
}

void Scopes::reject_unknown(const std::string& name, std::size_t offset) const {
  std::vector<std::string> visible;
  for (const Scope& scope : scopes_) {
    if (scope.names.contains(name)) {
      scanner_.reject_at(offset, fmt::format("`{0}` is out of scope: it ended with its block or "
                                             "`case` line; only `require` can still use it, as in "
                                             "sum({0}) or distinct({0})",
                                             name));
    }
    for (const auto& [known, meaning] : scope.names) {
      if (find(known, current_) != nullptr) visible.push_back(known);
    }
  }
  std::string advice = suggestion(name, visible);
  if (advice.empty()) {
    advice = visible.empty() ? "; a name must be read before it is used"
                             : fmt::format("; the names so far are {}", fmt::join(visible, ", "));
  }
  scanner_.reject_at(offset, fmt::format("unknown name `{}`{}", name, advice));
}

void Scopes::open_loop(SymbolId loop) {
  open({.loop = loop, .tag = scopes_[current_].tag, .opener = loop});
}

void Scopes::open_case() {
  open({.loop = scopes_[current_].loop, .tag = next_id(), .opener = next_id()});
}

void Scopes::open(Scope scope) {
  if (++depth_ > max_depth) {
    scanner_.reject(fmt::format("blocks may nest at most {} deep", max_depth));
  }
  scope.parent = std::exchange(current_, scopes_.size());
  scopes_.push_back(std::move(scope));
}

void Scopes::close() {
  invariant(depth_ > 0, "only an open scope is closed");
  (*this)[scopes_[current_].opener].last = next_id() - 1;
  current_ = scopes_[current_].parent;
  --depth_;
}

std::vector<std::vector<Scopes::ScopeId>> Scopes::aggregate_candidates() const {
  // Scopes are numbered as they open, so all after the current one are inside it.
  std::vector<std::vector<ScopeId>> groups;
  for (ScopeId id = current_ + 1; id < scopes_.size(); ++id) {
    if (scopes_[id].parent == current_) groups.emplace_back();
    groups.back().push_back(id);
  }
  groups.push_back({current_});
  std::ranges::reverse(groups);
  return groups;
}

bool Scopes::is_open(SymbolId loop) const {
  for (ScopeId scope = current_; scope != 0; scope = scopes_[scope].parent) {
    if (scopes_[scope].loop == loop) return true;
  }
  return loop == no_symbol;
}

void Scopes::constrain(const Expr& condition, std::optional<SymbolId> line) {
  if (condition.op == Expr::Op::logical_and) {
    for (const Expr& part : condition.operands) constrain(part, line);
    return;
  }
  if (static_range(format_, condition).low != 0) return;
  if (condition.op == Expr::Op::symbol) (*this)[condition.symbol].aggregate.value().enforced = true;
  attach({condition, line.value_or(next_id()), scanner_.line_offset()}, condition, false);
  if (line) steer_membership(condition, *line);
}

void Scopes::steer_membership(const Expr& condition, SymbolId line) {
  const bool wanted = condition.op != Expr::Op::logical_not;
  const Expr& has = wanted ? condition : condition.operands[0];
  if (has.op != Expr::Op::has || (wanted && has.operands.size() > 1)) return;
  const auto& pool = format_[has.symbol].pool;
  Symbol& field = (*this)[has.symbols().back()];
  if (field.id < line || field.kind != Symbol::Kind::number || (pool && pool->is_forest())) return;
  const auto mentions = [&](const Expr& part) {
    return std::ranges::count(part.symbols(), field.id) > 0;
  };
  const auto part = std::ranges::find_if(has.operands, mentions);
  if (part->op != Expr::Op::symbol || std::ranges::count_if(has.operands, mentions) > 1) return;
  field.uses.membership = {has, static_cast<std::size_t>(part - has.operands.begin()), wanted};
}

void Scopes::note_counted(const Constraint& constraint, const Feed& feed) {
  const Expr& each = feed.arguments[0].operands[0];
  Symbol& field = (*this)[feed.anchor];
  if (each.op != Expr::Op::symbol || each.symbol != field.id || scope_of(field.id) < current_)
    return;
  field.uses.is_counted = true;
  // `attach` gives a number its constraints, but not a token or a character.
  auto& constraints = field.uses.constraints;
  if (field.codes.empty()) return;
  if (constraints.empty() || constraints.back().condition != constraint.condition) {
    constraints.push_back(constraint);
  }
}

/// Only fields of the current scope are narrowed: an outer n must not shrink for the sake of a
/// `case` that is merely unavailable, or of a loop that may not run.
void Scopes::attach(const Constraint& constraint, const Expr& part, bool in_aggregate) {
  for (const Expr& operand : part.operands) attach(constraint, operand, in_aggregate);
  if (part.symbol == no_symbol) return;
  Symbol& symbol = (*this)[part.symbol];
  if (symbol.aggregate) {
    for (const Feed& feed : symbol.aggregate->feeds) {
      for (const Expr& argument : feed.arguments) attach(constraint, argument, true);
      if (symbol.aggregate->is_count) note_counted(constraint, feed);
      if (symbol.aggregate->function != Aggregate::Function::sum) continue;
      for (const SymbolId loop : feed.loops) attach(constraint, format_[loop].count, true);
    }
    return;
  }
  const bool in_reach =
      in_aggregate ? scope_of(symbol.id) >= current_ : scope_of(symbol.id) == current_;
  if (!symbol.is_field() || !in_reach || part.op == Expr::Op::length) return;
  symbol.uses.in_condition = true;
  const bool estimable = part.op == Expr::Op::symbol && symbol.type == Expr::Type::number &&
                         !symbol.holds_ranks() && constraint.condition.op != Expr::Op::symbol;
  const bool has_it = !symbol.uses.constraints.empty() &&
                      symbol.uses.constraints.back().condition == constraint.condition;
  if (estimable && !has_it && !repeats_upper_bound(constraint.condition, symbol.id)) {
    symbol.uses.constraints.push_back(constraint);
  }
}

bool Scopes::repeats_upper_bound(const Expr& condition, SymbolId field) const {
  const auto bound = upper_bounds_.find(field);
  return bound != upper_bounds_.end() && condition.op == Expr::Op::less_equal &&
         is_same(condition.operands[0], Expr::of(field)) &&
         is_same(condition.operands[1], bound->second) &&
         std::ranges::none_of(bound->second.symbols(), [&](SymbolId id) {
           return format_[id].kind == Symbol::Kind::counter;
         });
}

void Scopes::mark_size(SymbolId id) {
  Symbol& symbol = (*this)[id];
  if (symbol.kind == Symbol::Kind::counter) {
    for (const SymbolId source : symbol.bounded_by) mark_size(source);
  }
  if (symbol.kind == Symbol::Kind::number && symbol.digits == 0 && symbol.range.low >= 0) {
    symbol.is_size = true;
  }
}

void Scopes::set_bounds(SymbolId field, const Expr& low, const Expr& high) {
  Symbol& symbol = (*this)[field];
  upper_bounds_[field] = high;
  for (const SymbolId id : high.symbols()) {
    add_once(symbol.bounded_by, id);
    for (const SymbolId further : format_[id].bounded_by) add_once(symbol.bounded_by, further);
    if (format_[id].loop != symbol.loop && symbol.is_field()) mark_size(id);
  }
  if (symbol.range.low >= 0 && symbol.digits == 0) symbol.role.base = symbol.range.low == 0 ? 0 : 1;
  const auto step = as_affine(low);
  const Value rise = step && step->slope == 1 ? std::max<Wide>(0, step->offset) : 0;
  for (const SymbolId id : low.symbols()) {
    const Symbol& bound = format_[id];
    if (bound.kind == Symbol::Kind::counter) symbol.role.least_rise = rise;
    if (bound.loop == symbol.loop && bound.role.base && symbol.role.base) {
      symbol.role.ends_range = true;
      symbol.role.base = bound.role.base;
    }
  }
}

void Scopes::set_count(SymbolId loop, const Expr& count) {
  for (const SymbolId id : count.symbols()) mark_size(id);
  Symbol& symbol = (*this)[loop];
  symbol.count = count;
  const auto affine = as_affine(count);
  if (affine && affine->slope > 0 && format_[affine->symbol].is_size) symbol.counted_by = affine;
  constrain(Expr::binary(Expr::Op::less_equal, {.offset = count.offset}, count));
}

}  // namespace lockstep::gen
