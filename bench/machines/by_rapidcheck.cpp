// RapidCheck's state testing. It prints the length of each failing case, so the least is the
// shrunk.
#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include "subjects.hpp"

namespace {

long long operations = 0;
long long operations_before_case = 0;

/// Positions are uniform. Values start near 0 and grow with RapidCheck's size, as its own do.
struct Generated {
  Number integer(Number low, Number high) {
    RC_PRE(low <= high);
    return drawn.emplace_back(
        low < 0 ? *rc::gen::arbitrary<int>() % (high + 1)
                : *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)));
  }
  auto pick(const auto& container) {
    const auto element = *std::next(container.begin(), integer(0, std::ssize(container) - 1));
    drawn.back() = element.first;
    drawn.push_back(element.second);
    return element;
  }
  static void assume(bool condition) { RC_PRE(condition); }

  std::vector<Number> drawn;
};

/// Goes through the same draws again, to see that they are still legal.
struct Checked {
  Number integer(Number low, Number high) {
    RC_PRE(low <= *next && *next <= high);
    return *next++;
  }
  template <class Container>
  auto pick(const Container& container) {
    const std::pair element(next[0], next[1]);
    next += 2;
    if constexpr (requires { container.at(0); }) {
      RC_PRE(container.contains(element.first));
    } else {
      RC_PRE(container.contains(element));
    }
    return element;
  }
  static void assume(bool condition) { RC_PRE(condition); }

  const Number* next;
};

/// The model that the results come from is kept beside the object, so that none is copied.
template <class Subject>
struct System {
  Tested tested = make_tested<Subject>();
  typename Subject::Model model{};
};

template <class Subject, class Model = typename Subject::Model>
struct Command : rc::state::Command<Model, System<Subject>> {
  explicit Command(const Model& model) {
    const int op =
        *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<int>(0, Subject::names.size()));
    call = Subject::draw(op, model, generated);
  }
  void checkPreconditions(const Model& model) const override {
    Checked checked{generated.drawn.data()};
    Subject::draw(call.op, model, checked);
  }
  void apply(Model& model) const override { Subject::on_model(call, model); }
  void run(const Model& /*model*/, System<Subject>& system) const override {
    ++operations;
    if (system.tested(call) == Subject::on_model(call, system.model)) return;
    std::printf("operations (%lld)\n", operations - operations_before_case);
    std::fflush(stdout);
    RC_FAIL("the results differ");
  }
  void show(std::ostream& out) const override { out << Subject::names[call.op]; }

  Generated generated;
  Call call;
};

}  // namespace

int main() {
  return with_subject([]<class Subject>(Subject) {
    const bool passes = rc::check([] {
      System<Subject> system;
      operations_before_case = operations;
      rc::state::check(typename Subject::Model{}, system,
                       rc::state::gen::execOneOfWithArgs<Command<Subject>>());
    });
    std::printf("and %lld operations\n", operations);
    return passes ? 0 : 1;
  });
}
