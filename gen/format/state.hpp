#pragma once

#include <unordered_set>
#include <vector>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// Where a loop is: at repetition `index` of `count`.
struct Progress {
  Value index = 0;
  Value count = 1;
};

/// What the symbols mean at one point of a walk through an input.
class State {
 public:
  /// Enough to undo a failed attempt. Fields need no undoing: each is set before it is used.
  struct Checkpoint {
    std::vector<Wide> totals;
    std::size_t keys = 0;
    SymbolId collision = no_symbol;
  };

  explicit State(const Format& format);

  const Format& format() const { return format_; }
  Wide value(SymbolId id) const { return values_[id]; }
  Progress progress(SymbolId loop) const { return loop == no_symbol ? Progress{} : loops_[loop]; }

  /// Throws Error on overflow, division by zero or an index past a list's end.
  Wide evaluate(const Expr& expr) const {
    if (expr.op == Expr::Op::constant) return expr.constant;
    return expr.op == Expr::Op::symbol ? values_[expr.symbol] : evaluate_operation(expr);
  }

  void set(SymbolId id, Wide value) {
    values_[id] = value;
    if (!format_[id].uses.feeds.empty()) feed(format_[id], Feed::Per::field);
  }
  /// Gives a field a value on trial: no aggregate hears of it.
  void suppose(SymbolId id, Wide value) { values_[id] = value; }

  void start_loop(SymbolId loop, Value count);
  void start_repetition(SymbolId loop, Value index) { values_[loop] = loops_[loop].index = index; }
  void add_element(SymbolId sequence, Wide value);
  /// `code` is what the whole compares as, if not a hash of its elements.
  void finish_sequence(SymbolId sequence, std::optional<Wide> code = std::nullopt);

  /// The enforced `distinct` that a value has broken since the last call, if any.
  SymbolId take_collision() { return std::exchange(collision_, no_symbol); }
  std::size_t distinct_keys() const { return inserted_.size(); }

  Checkpoint checkpoint() const;
  void roll_back(const Checkpoint& checkpoint);

 private:
  Wide evaluate_operation(const Expr& expr) const;
  Wide evaluate_arithmetic(const Expr& expr, Wide a, Wide b) const;
  [[noreturn]] void fail_at(std::size_t offset, std::string_view cause) const;
  void feed(const Symbol& anchor, Feed::Per per);

  const Format& format_;
  std::vector<Wide> values_;
  std::vector<Progress> loops_;
  std::vector<std::vector<Wide>> elements_;
  std::vector<Wide> codes_;
  /// The counters and aggregates.
  std::vector<SymbolId> totals_;
  /// Hashes of (aggregate, run of its loop, tuple) for every `distinct`, and their order.
  std::unordered_set<std::uint64_t> seen_;
  std::vector<std::uint64_t> inserted_;
  std::uint64_t runs_ = 0;
  SymbolId collision_ = no_symbol;
};

}  // namespace lockstep::gen
