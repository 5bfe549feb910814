#include "cli/given_inputs.hpp"

#include "base/text.hpp"
#include "judge/helpers.hpp"

namespace lockstep::cli {
namespace {

/// A folder of tests names its inputs NAME.in. A corpus holds nothing else.
std::vector<fs::path> inputs_under(const fs::path& folder) {
  std::vector<fs::path> files = files_under(folder);
  const bool has_named_inputs = std::ranges::count(files, ".in", &fs::path::extension) > 0;
  std::erase_if(files, [&](const fs::path& file) {
    return has_named_inputs ? file.extension() != ".in"
                            : std::ranges::count(answer_files(file), file) > 0;
  });
  if (files.empty()) fail("there is no input in the folder {}", folder.string());
  return files;
}

}  // namespace

GivenInputs::GivenInputs(const Words& paths) {
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      std::ranges::copy(inputs_under(path), std::back_inserter(files_));
      continue;
    }
    if (path == "-" || !fs::is_regular_file(path, ignored))
      kept_.try_emplace(path, read_file(path));
    files_.emplace_back(path);
  }
}

std::string GivenInputs::name(std::size_t index) const {
  return files_[index] == "-" ? "input" : files_[index].string();
}

std::string GivenInputs::read(std::size_t index) const {
  const fs::path& file = files_[index];
  return kept_.contains(file) ? kept_.at(file) : read_file(file);
}

TestList GivenInputs::as_tests(const Problem& problem) const {
  return {count(), [this, &problem](std::size_t index) {
            Test test = read_test(problem.format.get(), plain_text(read(index)), files_[index]);
            if (const auto objection = validator_objection(problem, test.text))
              fail("the validator rejects {}: {}", name(index), *objection);
            for (const fs::path& answer : answer_files(files_[index])) {
              if (!test.answer && !problem.reference && !problem.trusted && fs::exists(answer))
                test.answer = plain_text(read_file(answer));
            }
            return test;
          }};
}

std::array<fs::path, 2> answer_files(fs::path input) {
  return {input.replace_extension(".ans"), input.replace_extension(".out")};
}

}  // namespace lockstep::cli
