#include <csignal>

#include "judge/input_space.hpp"

namespace lockstep {
namespace {

bool reads_as_a_no(std::string_view output) {
  constexpr std::array refusals = {"invalid", "illegal", "wrong",  "bad",  "not",
                                   "false",   "fail",    "failed", "error"};
  std::string word;
  for (const unsigned char c : output) {
    if (!std::isalpha(c)) break;
    word += static_cast<char>(std::tolower(c));
  }
  return std::ranges::count(refusals, word) > 0 || (word == "no" && output.size() < 5);
}

class ValidatorSpace : public InputLayer {
 public:
  using InputLayer::InputLayer;

  std::optional<std::string> vet(TestCase& test, const Deadline& deadline) const override {
    if (auto earlier = InputLayer::vet(test, deadline)) return earlier;
    const Run run = helper().run(
        {.input = test.cells_text(), .deadline = deadline},
        std::bind_front(&ValidatorSpace::gives_verdict, this), test.cells_text(),
        [] { return "a validator says no by an assertion, or by exiting with a code"; });
    if (accepts(run) && reads_as_a_no(run.output))
      helper().blame(
          fmt::format("prints `{}` but accepts the input; it must say no by its exit code",
                      last_words(run.output, 1)),
          test.cells_text());
    if (accepts(run)) return std::nullopt;
    return "the validator says: " + reason_given(run);
  }

  void audit(const TestCase& test, const Deadline& deadline) const override {
    InputLayer::audit(test, deadline);
    const auto is_sound = std::bind_front(&ValidatorSpace::gives_verdict, this);
    for (const Run& run : helper().rerun({.input = test.cells_text(), .deadline = deadline},
                                         is_sound, test.cells_text())) {
      if (!accepts(run))
        helper().blame("accepted an input, and then rejected it: " + reason_given(run),
                       test.cells_text());
    }
  }

 private:
  bool accepts(const Run& run) const {
    return run.end == Run::End::exited &&
           run.code == (helper().conventions == Conventions::kattis ? kattis_accepts : 0);
  }

  bool gives_verdict(const Run& run) const {
    if (run.end == Run::End::signalled) return run.code == SIGABRT && run.says("Assertion `");
    return exited_on_purpose(run) && (run.code != kattis_accepts || accepts(run));
  }
};

}  // namespace

InputSpacePtr with_validator(const InputSpacePtr& inner, Helper validator) {
  return std::make_shared<ValidatorSpace>(inner, std::move(validator));
}

}  // namespace lockstep
