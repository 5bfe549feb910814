#include "suite/subtask.hpp"

#include "gen/format/reader.hpp"

namespace lockstep {
namespace {

class SubtaskSpace : public InputLayer {
 public:
  using InputLayer::InputLayer;

  std::optional<std::string> vet(TestCase& test, const Deadline& deadline) const override {
    try {
      for (const auto& each : {format(), inner().format()}) gen::read(*each, test.cells_text());
    } catch (const IllegalInput& error) {
      return error.what();
    }
    return InputLayer::vet(test, deadline);
  }
};

}  // namespace

InputSpacePtr narrowed_to(const InputSpacePtr& inner, std::shared_ptr<const gen::Format> format) {
  return std::make_shared<SubtaskSpace>(inner, std::move(format));
}

}  // namespace lockstep
