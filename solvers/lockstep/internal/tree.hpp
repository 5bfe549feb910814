// Who owns the nodes. Trees that were split apart or joined share one store, so that passing values
// between them only relinks nodes.
//
// Operations cut slices and never merge them; once a store has too many, all its trees are repacked
// in O(n). That takes Ω(n / slice_length) operations or Ω(n) erased values, so it adds
// O(slice_length) to each, amortised.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "lockstep/internal/forest.hpp"
#include "lockstep/internal/invariants.hpp"
#include "lockstep/internal/value_index.hpp"
#include "lockstep/internal/walks.hpp"

namespace lockstep::internal {

/// A root, and a share in the store that holds its nodes. A moved-from tree has no store.
template <class Value, class Summary, class Balance, class Action>
class Tree {
 public:
  using Nodes = Forest<Value, Summary, typename Balance::NodeFields, Action>;

  /// In a store of its own. O(n).
  Tree(std::vector<Value> values, int slice_length) { pack_alone(values, slice_length); }

  /// In a store of its own. O(n).
  Tree(const Tree& other) {
    if (other.store_->trees.size() == 1) {
      auto store = std::make_shared<Store>(*other.store_);
      store->trees.clear();
      enter(std::move(store));
      root_ = other.root_;
    } else {
      std::vector<Value> values = other.to_vector();
      pack_alone(values, other.store_->slice_length);
    }
  }

  Tree(Tree&& other) noexcept { replace(other); }

  Tree& operator=(Tree other) noexcept {
    leave();
    replace(other);
    return *this;
  }

  ~Tree() { leave(); }

  Nodes& forest() const { return store_->forest; }
  Balance& balance() const { return store_->balance; }
  ValueIndex& index() const { return store_->index; }
  NodeId root() const { return root_; }
  int size() const { return forest()[root_].size; }

  /// Requires 0 <= position < size(). O(log n), or O(1) within the slice that was read last.
  Value at(int position) {
    if (!is_index(position - last_read_.first, last_read_.length)) {
      const auto [slice, path] = find_slice(forest(), root_, position);
      last_read_ = slice;
      after_lookup(path);
    }
    const int offset =
        mirror_if(last_read_.backward, position - last_read_.first, last_read_.length);
    return forest().slot_value(forest()[last_read_.node], offset);
  }

  /// O(n).
  std::vector<Value> to_vector() const {
    std::vector<Value> values(size());
    flatten(forest(), root_, values.begin());
    return values;
  }

  /// Lets the balance repair the path of a walk from the root.
  void after_lookup(Path path) { root_ = balance().after_lookup(forest(), root_, path); }

  /// Makes `edit(root)` the root. It may add nodes, and must discard those that it drops.
  template <class Edit>
  void edit(Edit edit) {
    repack_if_fragmented();
    set_root(edit(root_));
  }

  /// Splits any tree of the forest after `count` values. Requires 0 <= count <= its size.
  std::pair<NodeId, NodeId> split(NodeId root, int count) {
    if (count == 0) return {nil, root};
    if (count == forest()[root].size) return {root, nil};
    return balance().split(forest(), root, count);
  }

  /// Concatenates any two trees of the forest.
  NodeId join(NodeId front, NodeId back) {
    if (front == nil) return back;
    if (back == nil) return front;
    return balance().join(forest(), front, back);
  }

  /// Returns a new unlinked node that holds `value`.
  NodeId add_leaf(Value value) {
    const NodeId id = forest().add_value(std::move(value));
    balance().adopt(forest(), id);
    return id;
  }

  /// Keeps `count` values, and returns the rest as a tree in the same store. O(log n).
  Tree split_off(int count) {
    Tree rest;
    rest.enter(store_);
    edit([&](NodeId root) {
      const auto [front, back] = split(root, count);
      rest.set_root(back);
      return front;
    });
    return rest;
  }

  /// Takes all the values of `back`. O(log n), after the smaller of two stores has moved into the
  /// larger. That at least doubles its weight, so a value moves O(log n) times.
  void append(Tree& back) {
    if (store_ != back.store_) {
      const bool is_lighter = store_->weight() < back.store_->weight();
      merge(is_lighter ? store_ : back.store_, is_lighter ? back.store_ : store_);
    }
    edit([&](NodeId root) { return join(root, back.root_); });
    back.set_root(nil);
  }

  /// Checks every tree of the store. O(their sizes).
  void check_invariants() const {
    std::vector<NodeId> roots;
    for (const Tree* tree : store_->trees) {
      require(tree->store_ == store_ && store_->trees[tree->place_] == tree,
              "a tree knows its store");
      roots.push_back(tree->root_);
    }
    check_trees(forest(), roots);
    balance().check_invariants(forest());
    if constexpr (Nodes::has_owners) index().check_invariants(forest());
  }

 private:
  /// Repack at this many times the nodes of a packed tree: more means deeper trees, fewer means
  /// more repacking.
  static constexpr int max_fragmentation = 4;
  /// Without these, short sequences would repack on every operation.
  static constexpr int spare_nodes = 14;
  static constexpr int spare_nodes_per_tree = 2;

  struct Store {
    Nodes forest;
    Balance balance;
    ValueIndex index;
    int slice_length = 0;
    std::vector<Tree*> trees;
    std::vector<Value> spare_buffer;  ///< Kept between repacks to save allocating it.

    int tree_count() const { return static_cast<int>(trees.size()); }
    std::int64_t weight() const { return std::int64_t{forest.value_count()} + tree_count(); }

    /// Returns the root of a new tree over `count` slots that no node owns yet.
    NodeId build(int first_slot, int count) {
      const NodeId first = forest.node_count() + 1;
      forest.add_slices(first_slot, count, slice_length);
      return balance.build(forest, first, forest.node_count() + 1);
    }
  };

  Tree() = default;

  void set_root(NodeId root) {
    root_ = root;
    last_read_.length = 0;
  }

  void enter(std::shared_ptr<Store> store) {
    place_ = store->tree_count();
    store->trees.push_back(this);
    store_ = std::move(store);
  }

  void leave() noexcept {
    if (store_ == nullptr) return;
    std::vector<Tree*>& trees = store_->trees;
    trees[place_] = trees.back();
    trees[place_]->place_ = place_;
    trees.pop_back();
    if (!trees.empty()) forest().discard(root_);
    store_.reset();
  }

  /// Takes the place of `other` in its store. Requires that this tree has none.
  void replace(Tree& other) noexcept {
    store_ = std::move(other.store_);
    place_ = other.place_;
    set_root(other.root_);
    if (store_ != nullptr) store_->trees[place_] = this;
  }

  void pack_alone(std::vector<Value>& values, int slice_length) {
    enter(std::make_shared<Store>());
    store_->slice_length = slice_length;
    forest().reset(values);
    root_ = store_->build(0, forest().slot_count());
  }

  /// Builds each tree anew rather than copying its nodes: every treap starts from the same seed, so
  /// the priorities of two stores are not independent.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): `from` must outlive its last tree.
  static void merge(const std::shared_ptr<Store> from, const std::shared_ptr<Store>& into) {
    for (Tree* tree : from->trees) {
      const int first_slot = into->forest.slot_count();
      const int count = tree->size();
      flatten(from->forest, tree->root_, into->forest.add_slots(count));
      tree->enter(into);
      tree->set_root(into->build(first_slot, count));
    }
  }

  void repack_if_fragmented() {
    const Store& store = *store_;
    const std::int64_t nodes =
        store.forest.node_count() - spare_nodes - spare_nodes_per_tree * store.tree_count();
    if (nodes * store.slice_length > std::int64_t{store.forest.value_count()} * max_fragmentation)
      repack(*store_);
  }

  static void repack(Store& store) {
    store.spare_buffer.resize(store.forest.value_count());
    auto out = store.spare_buffer.begin();
    std::vector<int> sizes;
    for (const Tree* tree : store.trees) {
      sizes.push_back(tree->size());
      out = flatten(store.forest, tree->root_, out);
    }
    store.forest.reset(store.spare_buffer);
    store.index.forget();
    int first_slot = 0;
    for (Tree* tree : store.trees) {
      tree->set_root(store.build(first_slot, sizes[tree->place_]));
      first_slot += sizes[tree->place_];
    }
  }

  std::shared_ptr<Store> store_;
  int place_ = 0;  ///< In the store's `trees`.
  NodeId root_ = nil;
  FoundSlice last_read_;  ///< Of no length after an edit.
};

}  // namespace lockstep::internal
