#include "cli/given_inputs.hpp"

#include <set>

#include "base/text.hpp"

namespace lockstep::cli {
namespace {

constexpr std::array answer_extensions = {".ans", ".out", ".ANS", ".OUT",
                                          ".a",   ".sol", ".ok",  ".expected"};
using Renaming = std::pair<std::string_view, std::string_view>;
constexpr auto renamings = std::to_array<Renaming>({{"input", "output"},
                                                    {"input", "answer"},
                                                    {"input", "expected"},
                                                    {"in", "out"},
                                                    {"in", "ans"},
                                                    {"Input", "Output"},
                                                    {"INPUT", "OUTPUT"},
                                                    {"IN", "OUT"},
                                                    {"I", "O"}});

bool is_named_as_input(const fs::path& file) {
  return file.extension() == ".in" || file.extension() == ".IN" ||
         (file.stem().extension() == ".in" && parse_integer(file.extension().string().substr(1)));
}

/// Not if it is a program called a.out, or the output.txt that the one under test left behind.
bool is_answer(const fs::path& file) {
  const bool is_scratch =
      file.parent_path().empty() && (file.stem() == "output" || file.stem() == "out");
  return !is_scratch && fs::exists(file) &&
         !(file.filename() == "a.out" && read_file(file).starts_with("\177ELF"));
}

bool is_saved_finding(const fs::path& file) {
  return fs::absolute(file).parent_path().parent_path().filename() == "findings";
}

/// A folder of tests names its inputs NAME.in, or pairs them with answers. A corpus holds nothing
/// else.
Paths inputs_under(const fs::path& folder) {
  Paths files = files_under(folder);
  if (std::ranges::any_of(files, is_named_as_input)) {
    std::erase_if(files, std::not_fn(is_named_as_input));
    return files;
  }
  std::set<fs::path> answers;
  for (const fs::path& file : files)
    std::ranges::copy(answer_files(file), std::inserter(answers, answers.end()));
  std::erase_if(files, [&](const fs::path& file) {
    return answers.contains(file) || std::ranges::count(answer_extensions, file.extension()) > 0;
  });
  if (files.empty()) fail("there is no input in the folder {}", folder.string());
  const auto has_answer = [](const fs::path& file) {
    return std::ranges::any_of(answer_files(file),
                               [](const fs::path& path) { return fs::exists(path); });
  };
  if (const auto stray = std::ranges::find_if_not(files, has_answer);
      stray != files.end() && std::ranges::any_of(files, has_answer)) {
    fail(
        "cannot tell whether {} is an input: unlike others there, it has no answer; name the "
        "inputs NAME.in, or list them",
        stray->string());
  }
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

TestCase GivenInputs::load(std::size_t index, const Context& context) const {
  TestCase test = context.inputs().admit(read(index), files_[index], context.stop);
  if (const fs::path file = answer_file_of(files_[index]); !file.empty()) {
    test.answer = {.text = plain_text(read_file(file)),
                   .file = file,
                   .may_be_outdated = is_saved_finding(file) && predates_the_judges(file, context)};
  }
  return test;
}

Stage GivenInputs::as_stage(const Context& context) const {
  return listed_stage("given", count(),
                      [this, &context](std::size_t index) { return load(index, context); });
}

fs::path answer_file_of(const fs::path& input) {
  const Paths files = answer_files(input);
  const auto found = std::ranges::find_if(files, is_answer);
  return found == files.end() ? fs::path() : *found;
}

Paths answer_files(const fs::path& input) {
  Paths files;
  const auto add_each_extension = [&](fs::path path) {
    for (const char* const extension : answer_extensions)
      files.push_back(path.replace_extension(extension));
  };
  add_each_extension(input);
  const std::string name = input.filename();
  const fs::path folder = input.parent_path();
  for (const auto& [from, to] : renamings) {
    // Only a whole word: main.txt has nothing to do with maout.txt.
    const std::size_t at = name.rfind(from);
    const bool is_word = at != std::string::npos && (at == 0 || !std::isalpha(name[at - 1])) &&
                         !std::isalpha(name[at + from.size()]);
    const std::string renamed = is_word ? std::string(name).replace(at, from.size(), to) : name;
    if (is_word) files.push_back(folder / renamed);
    if (folder.filename() != from) continue;
    files.push_back(folder.parent_path() / to / renamed);
    add_each_extension(files.back());
  }
  std::erase(files, input);
  return files;
}

}  // namespace lockstep::cli
