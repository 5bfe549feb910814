#include "fuzz/stress/store.hpp"

#include <unordered_set>

#include "base/hash.hpp"

namespace lockstep {

std::vector<Test> Store::load(const Problem& problem) const {
  std::vector<Test> tests;
  std::unordered_set<std::uint64_t> seen;
  for (const fs::path& path : files_under(folder_)) {
    if (path.extension() != ".in") continue;
    try {
      Test test = read_test(problem.format.get(), read_file(path), path.string());
      if (seen.insert(hash_of(test.text)).second) tests.push_back(std::move(test));
    } catch (const Error&) {
      continue;  // The format has changed, or is narrowed for this run.
    }
  }
  std::ranges::stable_sort(tests, {}, [](const Test& test) { return test.text.size(); });
  return tests;
}

fs::path Store::path_for(std::string_view label, const Test& test) const {
  return folder_ / fmt::format("{}-{}.in", label, hex_digest(test.text).substr(0, 8));
}

fs::path Store::save(std::string_view label, const Test& test) const {
  fs::path path = path_for(label, test);
  write_file(path, test.text);
  if (test.answer) write_file(fs::path(path).replace_extension(".ans"), *test.answer);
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
