#include <lockstep/machine.hpp>
#include "link_cut.hpp"
#include "model.hpp"
constexpr int n = 20;
struct State { LinkCut tree{n}; Forest model; };
int main(int argc, char** argv) {
  lockstep::Machine<State> machine;
  machine.op("link", [](State& s, lockstep::Draw& draw) {
    const int u = draw.index(n), v = draw.index(n);
    draw.assume(s.model.distance(u, v) < 0);
    s.tree.link(u, v), s.model.edges.insert({u, v});
  }).op("cut", [](State& s, lockstep::Draw& draw) {
    const auto [u, v] = draw.pick(s.model.edges);
    s.tree.cut(u, v), s.model.edges.erase({u, v});
  }).op("distance", [](State& s, lockstep::Draw& draw) {
    const int u = draw.index(n), v = draw.index(n);
    lockstep::same(s.tree.distance(u, v), s.model.distance(u, v));
  });
  return machine.main(argc, argv);
}
