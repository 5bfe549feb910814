#include "builtin/problem_files.hpp"

#include <array>
#include <utility>

namespace lockstep::builtin {
namespace {

constexpr auto files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "problems.inc"
});

}  // namespace

std::vector<std::string> problem_names() {
  std::vector<std::string> names;
  for (const auto& [path, content] : files) {
    if (path.ends_with("/problem.toml")) names.emplace_back(path.substr(0, path.find('/')));
  }
  return names;
}

std::map<std::string, std::string> problem_files(std::string_view problem) {
  std::map<std::string, std::string> found;
  for (const auto& [path, content] : files) {
    const std::size_t slash = path.find('/');
    if (path.substr(0, slash) == problem) found.emplace(path.substr(slash + 1), content);
  }
  return found;
}

}  // namespace lockstep::builtin
