#include "base/text.hpp"
#include "judge/input_space.hpp"

namespace lockstep {
namespace {

class EncoderSpace : public InputLayer {
 public:
  EncoderSpace(const InputSpacePtr& inner, Helper encoder)
      : InputLayer(inner, std::move(encoder)) {}

  /// A text from elsewhere is encoded already, and only the file NAME.plain can say what it means.
  TestCase admit(std::string text, const std::string& name,
                 const Deadline& deadline) const override {
    const fs::path plain = fs::path(name).replace_extension(plain_extension);
    if (plain == name) return InputSpace::admit(std::move(text), name, deadline);
    TestCase given = read_case(nullptr, std::move(text), name);
    if (!fs::exists(plain)) return given;
    TestCase test = InputSpace::admit(read_file(plain), name, deadline);
    return trimmed(test.text) == trimmed(given.text) ? test : given;
  }

  std::optional<std::string> vet(TestCase& test, const Deadline& deadline) const override {
    if (auto earlier = InputLayer::vet(test, deadline)) return earlier;
    if (!test.plain.empty()) return std::nullopt;
    // It has to solve the problem, and may be a brute force.
    const auto is_sound = [](const Run& run) {
      return has_answered(run) || run.end == Run::End::out_of_time;
    };
    if (test.extent.total < too_large_) {
      Run run =
          helper().run({.input = test.text,
                        .time = Budget::full_patience * std::min(helper().program.allowance(), 3.0),
                        .deadline = deadline},
                       is_sound, test.text);
      if (run.succeeded() && trimmed(run.output).empty())
        helper().blame("printed nothing", test.text);
      if (run.succeeded()) {
        test.plain = std::exchange(test.text, std::move(run.output));
        return std::nullopt;
      }
      too_large_ = std::max(Budget::readable_size, test.extent.total / 2);
    }
    return helper().title() + " is too slow for it";
  }

  void audit(const TestCase& test, const Deadline& deadline) const override {
    if (test.plain.empty()) return;
    InputLayer::audit(test, deadline);
    for (const Run& run :
         helper().rerun({.input = test.plain, .deadline = deadline}, has_answered, test.plain)) {
      if (run.output != test.text)
        helper().blame("encodes one input in different ways", test.plain);
    }
  }

 private:
  mutable std::atomic<double> too_large_ = std::numeric_limits<double>::infinity();
};

}  // namespace

InputSpacePtr with_encoder(const InputSpacePtr& inner, Helper encoder) {
  return std::make_shared<EncoderSpace>(inner, std::move(encoder));
}

}  // namespace lockstep
