#include "fuzz/stress/store.hpp"

#include <sstream>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace lockstep {
namespace {

fs::path owner_file(const fs::path& input) {
  return input.parent_path() / ("." + input.stem().string() + ".problem");
}

/// With no format, the generator alone says what is legal. A change to its own text gives it
/// another folder, and this is for the files beside it that it imports or includes.
fs::file_time_type last_change_to_imports(const InputSpace& inputs) {
  auto latest = fs::file_time_type::min();
  const fs::path generator =
      inputs.format() || inputs.helpers().empty() ? "" : inputs.helpers()[0].source().path;
  if (generator.empty()) return latest;
  const std::string text = read_file(generator);
  for (const std::string_view line : split_lines(text)) {
    if (line.find("import") == std::string::npos && line.find("include") == std::string::npos)
      continue;
    std::string names(line);
    std::ranges::replace_if(names, [](char c) { return c == ',' || c == '"'; }, ' ');
    std::istringstream words(names);
    for (std::string word; words >> word;) {
      std::error_code missing;
      const fs::path file = generator.parent_path() / word;
      latest = std::max({latest, fs::last_write_time(file, missing),
                         fs::last_write_time(file.string() + ".py", missing)});
    }
  }
  return latest;
}

}  // namespace

fs::path FindingFile::save(Verdict verdict, const TestCase& test) {
  if (store_ == nullptr) return {};
  const std::string label = fmt::format("{}-{}", file_label(program_), name_of(verdict));
  std::error_code ignored;
  const bool is_new = !fs::exists(store_->path_for(label, test), ignored);
  try {
    fs::path path = store_->save(label, test);
    if (path == own_file_) return path;
    if (!own_file_.empty()) Store::remove(own_file_);
    own_file_ = is_new ? path : fs::path();
    return path;
  } catch (const Error& error) {
    progress_.warn(error.what());
    return {};
  }
}

bool predates_the_judges(const fs::path& answer, const Context& context) {
  std::error_code no_file;
  for (const Program& judge : context.trial().helpers()) {
    for (const std::string& file : Words{judge.source().path} + judge.source().arguments) {
      if (fs::last_write_time(answer) < fs::last_write_time(file, no_file)) return true;
    }
  }
  return false;
}

std::vector<TestCase> Store::load(const Context& context) const {
  std::vector<TestCase> tests;
  std::unordered_set<std::uint64_t> seen;
  const fs::file_time_type rules_changed = last_change_to_imports(context.inputs());
  for (const fs::path& path : files_under(folder_)) {
    if (path.extension() != ".in" || fs::last_write_time(path) < rules_changed) continue;
    try {
      TestCase test = context.inputs().admit(read_file(path), path, context.stop);
      const bool is_ours = !fs::exists(owner_file(path)) || read_file(owner_file(path)) == problem_;
      if (const fs::path file = fs::path(path).replace_extension(".ans");
          is_ours && fs::exists(file)) {
        test.answer = {.text = plain_text(read_file(file)),
                       .file = file,
                       .may_be_outdated = predates_the_judges(file, context)};
      }
      if (seen.insert(hash_of(test.text)).second) tests.push_back(std::move(test));
    } catch (const IllegalInput&) {
      continue;  // The format has changed, or is narrowed for this run.
    }
  }
  std::ranges::stable_sort(tests, {}, [](const TestCase& test) { return test.text.size(); });
  return tests;
}

fs::path Store::path_for(std::string_view label, const TestCase& test) const {
  return folder_ / fmt::format("{}-{}.in", label, hex_digest(test.text).substr(0, 8));
}

fs::path Store::save(std::string_view label, const TestCase& test) const {
  fs::path path = path_for(label, test);
  write_file(path, test.text);
  if (!test.plain.empty())
    write_file(fs::path(path).replace_extension(plain_extension), test.plain);
  if (!test.answer) return path;
  write_file(owner_file(path), problem_);
  write_file(fs::path(path).replace_extension(".ans"), test.answer->text);
  return path;
}

void Store::remove(const fs::path& input) {
  std::error_code ignored;
  for (const fs::path& file : {input, owner_file(input), fs::path(input).replace_extension(".ans"),
                               fs::path(input).replace_extension(plain_extension)})
    fs::remove(file, ignored);
}

std::string file_label(const Program& program) {
  constexpr std::size_t longest = 40;
  const Source& source = program.source();
  std::string label = (source.path.empty() ? fs::path(source.name) : source.path)
                          .stem()
                          .string()
                          .substr(0, longest);
  std::ranges::replace_if(label, [](unsigned char c) { return !std::isalnum(c) && c != '-'; }, '_');
  return label.empty() || label.starts_with('-') ? "program" + label : label;
}

}  // namespace lockstep
