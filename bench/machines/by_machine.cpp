#include <lockstep/machine.hpp>

#include "subjects.hpp"

int main(int argc, char** argv) {
  return with_subject([&]<class Subject>(Subject) {
    struct State {
      Tested tested = make_tested<Subject>();
      typename Subject::Model model{};
    };
    lockstep::Machine<State> machine;
    for (int op = 0; op < std::ssize(Subject::names); ++op) {
      machine.op(Subject::names[op], [op](State& state, lockstep::Draw& draw) {
        const Call call = Subject::draw(op, state.model, draw);
        lockstep::same(state.tested(call), Subject::on_model(call, state.model));
      });
    }
    return machine.main(argc, argv);
  });
}
