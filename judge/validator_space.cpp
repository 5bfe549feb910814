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

class ValidatorSpace : public InputSpace {
 public:
  ValidatorSpace(InputSpacePtr inner, Helper validator)
      : InputSpace(inner->format()), inner_(std::move(inner)), validator_(std::move(validator)) {}

  bool follows_recipes() const override { return inner_->follows_recipes(); }

  TestCase propose(const gen::Recipe& recipe, std::uint64_t seed,
                   const Deadline& deadline) const override {
    return inner_->propose(recipe, seed, deadline);
  }

  TestCase mutate(const TestCase& parent, Random& random, const gen::MutationOptions& options,
                  const Deadline& deadline) const override {
    return inner_->mutate(parent, random, options, deadline);
  }

  std::optional<std::string> objection(const TestCase& test,
                                       const Deadline& deadline) const override {
    if (auto earlier = inner_->objection(test, deadline)) return earlier;
    const Run run = validator_.run(
        {.input = test.text, .deadline = deadline},
        std::bind_front(&ValidatorSpace::gives_verdict, this), test.text,
        [] { return "a validator says no by an assertion, or by exiting with a code"; });
    if (accepts(run) && reads_as_a_no(run.output))
      validator_.blame(
          fmt::format("prints `{}` but accepts the input; it must say no by its exit code",
                      last_words(run.output, 1)),
          test.text);
    if (accepts(run)) return std::nullopt;
    return "the validator says: " + reason_given(run);
  }

  void audit(const TestCase& test, const Deadline& deadline) const override {
    inner_->audit(test, deadline);
    const auto is_sound = std::bind_front(&ValidatorSpace::gives_verdict, this);
    for (const Run& run :
         validator_.rerun({.input = test.text, .deadline = deadline}, is_sound, test.text)) {
      if (!accepts(run))
        validator_.blame("accepted an input, and then rejected it: " + reason_given(run),
                         test.text);
    }
  }

  std::optional<std::string> starvation() const override {
    const auto earlier = inner_->starvation();
    return earlier ? earlier : InputSpace::starvation();
  }

  std::vector<Program> helpers() const override {
    std::vector<Program> all = inner_->helpers();
    all.push_back(validator_.program);
    return all;
  }

 private:
  bool accepts(const Run& run) const {
    return run.end == Run::End::exited &&
           run.code == (validator_.conventions == Conventions::kattis ? kattis_accepts : 0);
  }

  bool gives_verdict(const Run& run) const {
    if (run.end == Run::End::signalled) return run.code == SIGABRT && run.says("Assertion `");
    return exited_on_purpose(run) && (run.code != kattis_accepts || accepts(run));
  }

  InputSpacePtr inner_;
  Helper validator_;
};

}  // namespace

InputSpacePtr with_validator(const InputSpacePtr& inner, Helper validator) {
  return std::make_shared<ValidatorSpace>(inner, std::move(validator));
}

}  // namespace lockstep
