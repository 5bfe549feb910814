#include "gen/format/estimate.hpp"

namespace lockstep::gen {
namespace {

Wide saturate(Wide value) { return std::clamp(value, -Interval::infinity, Interval::infinity); }

Interval exactly(Wide value) { return {saturate(value), saturate(value)}; }

/// An unbounded end stays unbounded, whatever is added to it.
Interval operator+(Interval a, Interval b) {
  constexpr Wide infinity = Interval::infinity;
  return {std::min(a.low, b.low) == -infinity ? -infinity : saturate(a.low + b.low),
          std::max(a.high, b.high) == infinity ? infinity : saturate(a.high + b.high)};
}

Interval operator-(Interval a) { return {-a.high, -a.low}; }

Interval operator*(Interval a, Interval b) {
  const auto times = [](Wide x, Wide y) {
    Wide product = 0;
    if (!__builtin_mul_overflow(x, y, &product)) return exactly(product);
    return exactly((x < 0) == (y < 0) ? Interval::infinity : -Interval::infinity);
  };
  return times(a.low, b.low) | times(a.low, b.high) | times(a.high, b.low) | times(a.high, b.high);
}

Interval magnitude(Interval a) {
  return {a.contains(0) ? 0 : std::max(a.low, -a.high), std::max(-a.low, a.high)};
}

Interval quotient(Interval a, Interval b) {
  const Wide largest = magnitude(a).high;
  if (b.contains(0) || largest == Interval::infinity) return {-largest, largest};
  return exactly(a.low / b.low) | exactly(a.low / b.high) | exactly(a.high / b.low) |
         exactly(a.high / b.high);
}

Interval modulo(Interval a, Interval b) {
  if (a.width() == 1 && b.width() == 1 && b.low != 0) return exactly(a.low % b.low);
  const Wide largest = std::max<Wide>(0, magnitude(b).high - 1);
  return Interval{-largest, largest} & (a | exactly(0));
}

Interval truth(bool certain, bool possible) { return {certain ? 1 : 0, possible ? 1 : 0}; }

/// Estimates expressions as seen from one symbol: those before it have their values, it lies in
/// `here`, and those after it may be anything that the format allows.
struct Estimator {
  const Format& format;
  const State* state = nullptr;
  SymbolId position = no_symbol;
  Interval here;
  bool counters_settled = false;
  /// An aggregate that is taken to end in `assumed_total`.
  SymbolId assumed = no_symbol;
  Interval assumed_total;
  /// Each term of a sum is taken as 1, which counts the terms.
  bool counts_terms = false;

  Interval operator()(const Expr& expr) const {
    using enum Expr::Op;
    if (expr.op == constant) return exactly(expr.constant);
    if (expr.op == symbol) return of_symbol(format[expr.symbol]);
    if (expr.op == whole) return Interval::everything();
    if (expr.op == has) return {0, 1};
    if (expr.op == least || expr.op == greatest) {
      const bool known = expr.symbol < position && counters_settled;
      return known ? exactly(state->evaluate(expr)) : Interval::everything();
    }
    if (expr.op == length && expr.symbol <= position) {
      return exactly(state->progress(expr.symbol).count);
    }
    if (expr.op == element) return format[expr.symbol].range;
    const Interval a = (*this)(expr.operands[0]);
    switch (expr.op) {
      case length: return a;
      case negate: return -a;
      case abs: return magnitude(a);
      case logical_not: return truth(a.high == 0, a.low == 0);
      default: return combine(expr.op, a, (*this)(expr.operands[1]));
    }
  }

  static Interval combine(Expr::Op op, Interval a, Interval b) {
    using enum Expr::Op;
    const bool same = a == b && a.low == a.high;
    switch (op) {
      case add: return a + b;
      case subtract: return a + -b;
      case multiply: return a * b;
      case divide: return quotient(a, b);
      case remainder: return modulo(a, b);
      case less: return truth(a.high < b.low, a.low < b.high);
      case less_equal: return truth(a.high <= b.low, a.low <= b.high);
      case equal: return truth(same, !(a & b).empty());
      case not_equal: return truth((a & b).empty(), !same);
      case min:
      case logical_and: return {std::min(a.low, b.low), std::min(a.high, b.high)};
      default: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    }
  }

  Interval of_symbol(const Symbol& symbol) const {
    if (symbol.aggregate) return of_aggregate(symbol.id, *symbol.aggregate);
    if (symbol.id == position) return here;
    const bool known =
        symbol.id < position && (symbol.kind != Symbol::Kind::counter || counters_settled);
    return known ? exactly(state->value(symbol.id)) : symbol.range;
  }

  Interval of_aggregate(SymbolId id, const Aggregate& aggregate) const {
    using enum Aggregate::Function;
    if (aggregate.function == distinct) return {0, 1};
    if (id == assumed) return assumed_total;
    if (id < position) return exactly(state->value(id));
    const bool started = aggregate.feeds[0].loops[0] <= position;
    Interval total = aggregate.function == sum ? exactly(started ? state->value(id) : 0)
                                               : Interval::everything();
    for (const Feed& feed : aggregate.feeds) {
      if (aggregate.function == sum) {
        total = total + still_to_come(feed);
      } else if (feed.anchor == position) {
        const Interval term = (*this)(feed.arguments[0]);
        (aggregate.function == max ? total.low : total.high) =
            aggregate.function == max ? term.low : term.high;
      }
    }
    return total;
  }

  /// What `feed` will add in the current repetitions of its loops, and in all later ones.
  Interval still_to_come(const Feed& feed) const {
    Interval total = feed.anchor >= position ? one_pass(feed) : exactly(0);
    for (const SymbolId loop : feed.loops) {
      if (!format[loop].encloses(position)) continue;
      const Progress progress = state->progress(loop);
      const Estimator later{.format = format,
                            .state = state,
                            .position = loop,
                            .here = format[loop].range,
                            .counts_terms = counts_terms};
      total = total + exactly(progress.count - progress.index - 1) * later.one_pass(feed);
    }
    return total;
  }

  /// What `feed` adds from `position` to the end of the innermost repetition around it.
  Interval one_pass(const Feed& feed) const {
    Interval term = counts_terms ? exactly(1) : (*this)(feed.arguments[0]);
    for (const SymbolId loop : feed.loops) {
      if (loop <= position) continue;
      const Interval count = (*this)(format[loop].count);
      term = term * Interval{std::max<Wide>(0, count.low), std::max<Wide>(0, count.high)};
    }
    const SymbolId tag = format[feed.anchor].tag;
    const bool certain = tag == no_symbol || format[tag].encloses(position);
    return certain ? term : term | exactly(0);
  }
};

/// `range` without the runs at its ends that are not `is_hopeful`.
template <class Hopeful>
Interval shaved(Interval range, Hopeful is_hopeful) {
  // Bisects for the longest hopeless run that starts at `end` and heads for `other`.
  const auto first_hopeful = [&](Wide end, Wide other) {
    if (is_hopeful(Interval{end, end})) return end;
    Wide hopeless = end;
    Wide hopeful = other;
    const Wide step = other > end ? 1 : -1;
    for (int probe = 0; (hopeful - hopeless) * step > 1; ++probe) {
      // The first two probes settle the usual cases: the end alone is hopeless, as l = n is in
      // `l:[1, n] r:(l, n]`, or all but one value are, once a sum is used up.
      const Wide gap = (hopeful - hopeless) * step;
      const Wide stride = probe == 0 ? 1 : probe == 1 ? std::max<Wide>(gap - 2, 1) : gap / 2;
      const Wide middle = hopeless + (stride * step);
      (is_hopeful(exactly(end) | exactly(middle)) ? hopeful : hopeless) = middle;
    }
    return hopeful;
  };
  if (!range.empty()) range.high = first_hopeful(range.high, range.low - 1);
  if (!range.empty()) range.low = first_hopeful(range.low, range.high + 1);
  return range;
}

}  // namespace

Interval static_range(const Format& format, const Expr& expr) {
  return Estimator{.format = format}(expr);
}

const Constraint* doomed_constraint(const State& state, const Symbol& field, Interval values) {
  for (const Constraint& constraint : field.uses.constraints) {
    const Estimator estimate{.format = state.format(),
                             .state = &state,
                             .position = field.id,
                             .here = values,
                             .counters_settled = field.id >= constraint.counters_settled_from};
    state.note_estimate();
    if (estimate(constraint.condition).high == 0) return &constraint;
  }
  return nullptr;
}

Interval shave(const State& state, const Symbol& field, Interval range) {
  return shaved(range, [&](Interval values) { return may_hold(state, field, values); });
}

Interval hopeful_totals(const State& state, const Symbol& field, SymbolId aggregate) {
  Estimator estimate{
      .format = state.format(), .state = &state, .position = field.id, .here = field.range};
  const Interval reachable = estimate.of_symbol(state.format()[aggregate]) & Interval{0, max_cells};
  estimate.assumed = aggregate;
  return shaved(reachable, [&](Interval totals) {
    estimate.assumed_total = totals;
    return std::ranges::all_of(field.uses.constraints, [&](const Constraint& constraint) {
      return estimate(constraint.condition).high != 0;
    });
  });
}

Wide feeds_left(const State& state, const Symbol& field, const Feed& feed) {
  const Estimator estimate{.format = state.format(),
                           .state = &state,
                           .position = field.id,
                           .here = field.range,
                           .counts_terms = true};
  return estimate.still_to_come(feed).high;
}

Value hopeful_near(const State& state, const Symbol& field, Interval range, Value value) {
  // Far enough for `n % 100 == 0`, or a hole such as `u != v`.
  constexpr int reach = 64;
  if (may_hold(state, field, {value, value})) return value;
  for (int distance = 1; distance <= reach && distance < range.width(); ++distance) {
    for (const Wide near : {Wide{value} - distance, Wide{value} + distance}) {
      if (range.contains(near) && may_hold(state, field, {near, near})) return range.nearest(near);
    }
  }
  return value;
}

}  // namespace lockstep::gen
