#include "fuzz/stress/store.hpp"

#include <unordered_set>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace lockstep {

std::vector<TestCase> Store::load(const Context& context) const {
  // A user who has mended the reference expects it to be heard.
  auto judges_changed = fs::file_time_type::min();
  std::error_code no_file;
  for (const Program& judge : context.trial().helpers()) {
    for (const std::string& file : Words{judge.source().path} + judge.source().arguments)
      judges_changed = std::max(judges_changed, fs::last_write_time(file, no_file));
  }
  std::vector<TestCase> tests;
  std::unordered_set<std::uint64_t> seen;
  for (const fs::path& path : files_under(folder_)) {
    if (path.extension() != ".in") continue;
    try {
      TestCase test = context.inputs().admit(read_file(path), path, context.stop);
      if (const fs::path file = fs::path(path).replace_extension(".ans"); fs::exists(file)) {
        test.answer = {.text = plain_text(read_file(file)),
                       .file = file,
                       .may_be_outdated = fs::last_write_time(file) < judges_changed};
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
  if (test.answer) write_file(fs::path(path).replace_extension(".ans"), test.answer->text);
  return path;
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
