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

std::vector<std::size_t> subtasks_of(const TestCase& test, const std::vector<Subtask>& subtasks,
                                     const Deadline& deadline) {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < subtasks.size(); ++index) {
    const bool allows_all = subtasks[index].name.empty() || test.extent.is_in_bytes;
    if (TestCase copy = allows_all ? TestCase{} : test;
        allows_all || !subtasks[index].problem.inputs->vet(copy, deadline))
      indices.push_back(index);
  }
  return indices;
}

InputSpacePtr narrowed_to(const InputSpacePtr& inner, std::shared_ptr<const gen::Format> format) {
  return std::make_shared<SubtaskSpace>(inner, std::move(format));
}

}  // namespace lockstep
