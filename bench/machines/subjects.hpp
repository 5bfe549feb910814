// The five classes of bugs/, each with its operations and its model, said once for all three
// testers. A subject draws an operation's arguments from anything with `integer`, `pick` and
// `assume`, and runs it on the model and on the class, whose results must be equal.
#pragma once

#include <array>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <string_view>

#include "bugs/hashmap.hpp"
#include "bugs/heap.hpp"
#include "bugs/linkcut.hpp"
#include "bugs/segtree.hpp"
#include "bugs/treap.hpp"

using Number = long long;
constexpr Number largest = 1'000'000'000;

struct Call {
  int op = 0;
  Number a = 0;
  Number b = 0;
  Number c = 0;
};

Call with_range(int op, Number size, auto& draw) {
  const Number first = draw.integer(0, size - 1);
  return {op, first, draw.integer(first + 1, size)};
}

struct TreapSubject {
  enum : int { insert, erase, get, reverse, sum, add };
  static constexpr std::array names = {"insert", "erase", "get", "reverse", "sum", "add"};
  using Model = std::vector<Number>;
  template <int bug>
  using Class = Treap<bug>;

  static Call draw(int op, const Model& model, auto& draw) {
    const Number size = std::ssize(model);
    if (op == insert) return {op, draw.integer(0, size), draw.integer(-largest, largest)};
    if (op <= get) return {op, draw.integer(0, size - 1)};
    Call call = with_range(op, size, draw);
    if (op == add) call.c = draw.integer(-largest, largest);
    return call;
  }
  static Number on_model(Call call, Model& model) {
    const auto first = model.begin() + call.a;
    switch (call.op) {
      case insert: return model.insert(first, call.b), 0;
      case erase: return model.erase(first), 0;
      case get: return *first;
      case reverse: return std::reverse(first, model.begin() + call.b), 0;
      case sum: return std::accumulate(first, model.begin() + call.b, Number{0});
      default:
        return std::for_each(first, model.begin() + call.b, [&](Number& x) { x += call.c; }), 0;
    }
  }
  static Number on_class(Call call, auto& tree) {
    switch (call.op) {
      case insert: return tree.insert(call.a, call.b), 0;
      case erase: return tree.erase(call.a), 0;
      case get: return tree.get(call.a);
      case reverse: return tree.reverse(call.a, call.b), 0;
      case sum: return tree.sum(call.a, call.b);
      default: return tree.add(call.a, call.b, call.c), 0;
    }
  }
};

struct SegTreeSubject {
  enum : int { assign, add, max, first };
  static constexpr std::array names = {"assign", "add", "max", "first"};
  static constexpr Number size = 40;
  using Model = std::array<Number, size>;
  template <int bug>
  using Class = SegTree<bug>;

  static Call draw(int op, const Model& /*model*/, auto& draw) {
    if (op == first) return {op, draw.integer(0, size - 1), draw.integer(-largest, largest)};
    Call call = with_range(op, size, draw);
    if (op != max) call.c = draw.integer(-largest, largest);
    return call;
  }
  static Number on_model(Call call, Model& model) {
    if (call.op == max) return *std::max_element(&model[call.a], model.data() + call.b);
    if (call.op == first) {
      while (call.a < size && model[call.a] < call.b) ++call.a;
      return call.a < size ? call.a : -1;
    }
    for (Number i = call.a; i < call.b; ++i) model[i] = call.c + (call.op == add ? model[i] : 0);
    return 0;
  }
  static Number on_class(Call call, auto& tree) {
    switch (call.op) {
      case assign: return tree.assign(call.a, call.b, call.c), 0;
      case add: return tree.add(call.a, call.b, call.c), 0;
      case max: return tree.max(call.a, call.b);
      default: return tree.first(call.a, call.b);
    }
  }
};

/// Each operation on a key comes twice: for any key, and for one that is present.
struct HashMapSubject {
  enum : int { put, erase, get, size = 6 };
  static constexpr std::array names = {"put",       "erase",   "get", "put-old",
                                       "erase-old", "get-old", "size"};
  static constexpr Number absent = largest + 1;
  using Model = std::map<Number, Number>;
  template <int bug>
  using Class = HashMap<bug>;

  static Call draw(int op, const Model& model, auto& draw) {
    if (op == size) return {op};
    const Number key = op <= get ? draw.integer(-largest, largest) : draw.pick(model).first;
    return {op, key, op % 3 == put ? draw.integer(-largest, largest) : 0};
  }
  static Number on_model(Call call, Model& model) {
    if (call.op == size) return std::ssize(model);
    if (call.op % 3 == put) return model[call.a] = call.b, 0;
    if (call.op % 3 == erase) return model.erase(call.a);
    const auto found = model.find(call.a);
    return found == model.end() ? absent : found->second;
  }
  static Number on_class(Call call, auto& map) {
    if (call.op == size) return map.size();
    if (call.op % 3 == put) return map.put(call.a, call.b), 0;
    return call.op % 3 == erase ? map.erase(call.a) : map.get(call.a).value_or(absent);
  }
};

struct HeapSubject {
  enum : int { push, update, erase, pop, contains };
  static constexpr std::array names = {"push", "update", "erase", "pop", "contains"};
  using Model = std::map<Number, Number>;
  template <int bug>
  using Class = IndexedHeap<bug>;

  static Call draw(int op, const Model& model, auto& draw) {
    if (op == pop) return draw.assume(!model.empty()), Call{op};
    const Number id = op == push || op == contains ? draw.integer(0, 63) : draw.pick(model).first;
    draw.assume(op != push || !model.contains(id));
    return {op, id, op <= update ? draw.integer(-largest, largest) : 0};
  }
  static Number on_model(Call call, Model& model) {
    if (call.op <= update) return model[call.a] = call.b, 0;
    if (call.op == erase) return model.erase(call.a), 0;
    if (call.op == contains) return model.count(call.a);
    const Number id = std::ranges::min_element(model, {}, &Model::value_type::second)->first;
    return model.erase(id), id;
  }
  static Number on_class(Call call, auto& heap) {
    switch (call.op) {
      case push: return heap.push(call.a, call.b), 0;
      case update: return heap.update(call.a, call.b), 0;
      case erase: return heap.erase(call.a), 0;
      case pop: return heap.pop();
      default: return heap.contains(call.a);
    }
  }
};

struct LinkCutSubject {
  enum : int { link, cut, set, sum, connected };
  static constexpr std::array names = {"link", "cut", "set", "sum", "connected"};
  static constexpr Number size = 12;
  struct Model {
    std::set<std::pair<Number, Number>> edges;
    std::array<Number, size> weights{};

    std::optional<Number> path(Number u, Number v, Number from = -1) const {
      if (u == v) return weights[u];
      for (auto edge = edges.lower_bound({u, 0}); edge != edges.end() && edge->first == u; ++edge) {
        if (edge->second == from) continue;
        if (const auto rest = path(edge->second, v, u)) return *rest + weights[u];
      }
      return std::nullopt;
    }
  };
  template <int bug>
  using Class = LinkCut<bug>;

  static Call draw(int op, const Model& model, auto& draw) {
    if (op == cut) {
      const auto [u, v] = draw.pick(model.edges);
      return {op, u, v};
    }
    if (op == set) return {op, draw.integer(0, size - 1), draw.integer(-largest, largest)};
    const Call call{op, draw.integer(0, size - 1), draw.integer(0, size - 1)};
    draw.assume(op == connected || model.path(call.a, call.b).has_value() == (op == sum));
    return call;
  }
  static Number on_model(Call call, Model& model) {
    switch (call.op) {
      case link: return model.edges.insert({{call.a, call.b}, {call.b, call.a}}), 0;
      case cut: return model.edges.erase({call.a, call.b}), model.edges.erase({call.b, call.a}), 0;
      case set: return model.weights[call.a] = call.b, 0;
      case sum: return *model.path(call.a, call.b);
      default: return model.path(call.a, call.b).has_value();
    }
  }
  static Number on_class(Call call, auto& tree) {
    switch (call.op) {
      case link: return tree.link(call.a, call.b), 0;
      case cut: return tree.cut(call.a, call.b), 0;
      case set: return tree.set(call.a, call.b), 0;
      case sum: return tree.sum(call.a, call.b);
      default: return tree.connected(call.a, call.b);
    }
  }
};

/// A fresh object of the class with the bug that $BUG names; 0 is none.
using Tested = std::function<Number(Call)>;

template <class Subject>
Tested make_tested() {
  static const int bug = std::atoi(std::getenv("BUG"));
  const auto of = [](auto object) -> Tested {
    return
        [object = std::move(object)](Call call) mutable { return Subject::on_class(call, object); };
  };
  switch (bug) {
    case 1: return of(typename Subject::template Class<1>());
    case 2: return of(typename Subject::template Class<2>());
    case 3: return of(typename Subject::template Class<3>());
    default: return of(typename Subject::template Class<0>());
  }
}

/// Calls `work` with the subject that $SUBJECT names.
int with_subject(auto work) {
  static const std::string_view name = std::getenv("SUBJECT");
  if (name == "treap") return work(TreapSubject());
  if (name == "segtree") return work(SegTreeSubject());
  if (name == "hashmap") return work(HashMapSubject());
  return name == "heap" ? work(HeapSubject()) : work(LinkCutSubject());
}
