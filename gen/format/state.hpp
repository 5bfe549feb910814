#pragma once

#include <memory>
#include <vector>

#include "gen/format/format.hpp"
#include "gen/format/pool.hpp"

namespace lockstep::gen {

/// Where a loop is: at repetition `index` of `count`.
struct Progress {
  Value index = 0;
  Value count = 1;
};

/// All that is known at one point of a walk through an input, by a reader or a builder.
/// Constructs never change after parsing, so whatever must outlast a line lives here.
class State {
 public:
  /// Enough to undo a failed attempt. Fields need no undoing: each is set before it is used.
  struct Checkpoint {
    std::vector<Wide> totals;
    std::size_t changes = 0;
    std::size_t distinct_keys = 0;
    std::optional<SymbolId> collision;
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

  /// Keeps the elements of a list of words, whose repetitions have no `add_element`.
  void keep_words(SymbolId list, std::vector<Wide> codes);
  /// Requires Uses::keeps_elements.
  const std::vector<Wide>& elements(SymbolId list) const { return elements_[list]; }
  /// Tells one run of an aggregate's loop from all others. Never 0 once the loop has started.
  Wide run_of(SymbolId aggregate) const { return codes_[aggregate]; }

  /// The members of a started pool or forest, or of a finished list with Uses::as_pool.
  Pool& pool(SymbolId id) { return static_cast<Pool&>(*collections_[id]); }
  /// Throws Error if a number does not fit in 64 bits.
  Member evaluate(const std::vector<Expr>& tuple) const;
  void add_member(SymbolId id, const std::vector<Expr>& tuple);
  void remove_member(SymbolId id, const std::vector<Expr>& tuple);

  /// The symbol's collection, which starts empty. Requires the same type at every call.
  template <std::derived_from<Collection> Type>
  Type& collection(SymbolId id) {
    if (collections_.empty()) collections_.resize(values_.size());
    if (!collections_[id]) collections_[id] = std::make_unique<Type>();
    return static_cast<Type&>(*collections_[id]);
  }
  void note_change(SymbolId collection) { changes_.push_back(collection); }

  /// The enforced `distinct` that a value has broken since the last call, if any.
  std::optional<SymbolId> take_collision() { return std::exchange(collision_, std::nullopt); }
  std::size_t distinct_keys() const { return distinct_keys_; }

  /// How many times a condition has been estimated: work that leaves no cells behind.
  Value estimates() const { return estimates_; }
  void note_estimate() const { ++estimates_; }

  /// O(counters and aggregates). Rolling back also undoes each later change to a collection.
  Checkpoint checkpoint() const;
  void roll_back(const Checkpoint& checkpoint);

 private:
  Wide evaluate_operation(const Expr& expr) const;
  Wide evaluate_arithmetic(const Expr& expr, Wide a, Wide b) const;
  [[noreturn]] void fail_at(std::size_t offset, std::string_view cause) const;
  void feed(const Symbol& anchor, Feed::Per per);
  void fill_pool(SymbolId list);

  const Format& format_;
  std::vector<Wide> values_;
  std::vector<Progress> loops_;
  std::vector<std::vector<Wide>> elements_;
  std::vector<Wide> codes_;
  /// The counters and aggregates.
  std::vector<SymbolId> totals_;
  std::vector<std::unique_ptr<Collection>> collections_;
  std::vector<SymbolId> changes_;
  std::size_t distinct_keys_ = 0;
  std::uint64_t runs_ = 0;
  mutable Value estimates_ = 0;
  std::optional<SymbolId> collision_;
};

}  // namespace lockstep::gen
