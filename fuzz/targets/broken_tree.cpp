// A target that must fail: it shows that the others would notice a faulty tree.
#include "lockstep/problems/array.hpp"
#include "lockstep/treap.hpp"
#include "target.hpp"

namespace lockstep::targets {
namespace {

using internal::NodeId;

/// A view of a forest in which pushing a node does nothing.
template <class Forest>
struct WithoutPush {
  Forest& forest;

  auto& operator[](NodeId id) { return forest[id]; }
  void link(NodeId parent, int side, NodeId child) { forest.link(parent, side, child); }
  void push(NodeId /*id*/) {}
};

/// The classic slip: joining forgets to hand reversals down. Every invariant still holds, so only
/// the answers give it away.
struct ForgetfulBalance : internal::TreapBalance {
  template <class Forest>
  NodeId join(Forest& forest, NodeId front, NodeId back) {
    WithoutPush<Forest> view{forest};
    return TreapBalance::join(view, front, back);
  }
};

template <class Value, class Summary>
using ForgetfulTreap = Sequence<Value, Summary, ForgetfulBalance>;

}  // namespace

Target make_target() {
  Target target = builtin_target("array");
  target.solvers.push_back({"forgetful-treap", solve_array<ForgetfulTreap, Checks::on>});
  return target;
}

}  // namespace lockstep::targets
