#include <lockstep/machine.hpp>
#include "model.hpp"
#include "treap.hpp"
struct State { Treap tree; Model model; };
int main(int argc, char** argv) {
  lockstep::Machine<State> machine;
  machine.op("insert", [](State& s, auto& draw) {
    const auto i = draw.integer(0, s.model.size()), x = draw.integer(-1e9, 1e9);
    s.tree.insert(i, x), s.model.insert(i, x);
  });
  machine.op("erase", [](State& s, auto& draw) { auto i = draw.index(s.model.size()); s.tree.erase(i), s.model.erase(i); });
  machine.op("reverse", [](State& s, auto& draw) { auto [l, r] = draw.range(s.model.size()); s.tree.reverse(l, r), s.model.reverse(l, r); });
  machine.op("sum", [](State& s, auto& draw) { auto [l, r] = draw.range(s.model.size()); lockstep::same(s.tree.sum(l, r), s.model.sum(l, r)); });
  return machine.main(argc, argv);
}
