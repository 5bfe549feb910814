#include "suite/subtask.hpp"

namespace lockstep {
namespace {

class SubtaskSpace : public InputSpace {
 public:
  SubtaskSpace(InputSpacePtr inner, std::shared_ptr<const gen::Format> format)
      : InputSpace(std::move(format)), inner_(std::move(inner)) {}

  bool follows_recipes() const override { return inner_->follows_recipes(); }

  TestCase propose(const gen::Recipe& recipe, std::uint64_t seed,
                   const Deadline& deadline) const override {
    return follows_recipes() ? InputSpace::propose(recipe, seed, deadline)
                             : inner_->propose(recipe, seed, deadline);
  }

  std::optional<std::string> objection(const TestCase& test,
                                       const Deadline& deadline) const override {
    try {
      if (!follows_recipes()) read_case(format().get(), test.text, test.origin);
      inner_->admit(test.text, test.origin, deadline);
      return std::nullopt;
    } catch (const IllegalInput& error) {
      return error.what();
    }
  }

  void audit(const TestCase& test, const Deadline& deadline) const override {
    inner_->audit(test, deadline);
  }

 private:
  InputSpacePtr inner_;
};

}  // namespace

InputSpacePtr narrowed_to(const InputSpacePtr& inner, std::shared_ptr<const gen::Format> format) {
  return std::make_shared<SubtaskSpace>(inner, std::move(format));
}

}  // namespace lockstep
