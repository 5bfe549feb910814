#include "builtin/bundle.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <sstream>

namespace lockstep::builtin {
namespace {

class Bundler {
 public:
  /// Appends a file after those that it includes, unless it is there already.
  void add(const std::string& name) {
    static const std::map<std::string_view, std::string_view> sources = {
#include "reference_sources.inc"
#include "solver_sources.inc"
    };
    constexpr std::string_view own_include = "#include \"";
    if (!added_.insert(name).second) return;
    std::string body;
    std::istringstream lines{std::string(sources.at(name))};
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(own_include)) {
        add(line.substr(own_include.size(), line.size() - own_include.size() - 1));
      } else if (line != "#pragma once" &&
                 !(line.empty() && (body.empty() || body.ends_with("\n\n")))) {
        body += line + '\n';
      }
    }
    text_ += fmt::format("\n// {:-<97}\n{}", "---- " + name + " ", body);
  }

  const std::string& text() const { return text_; }

 private:
  std::set<std::string> added_;
  std::string text_;
};

}  // namespace

std::string bundle(std::string_view problem, std::string_view solver) {
  Bundler bundler;
  std::string function;
  if (solver == "reference") {
    bundler.add(fmt::format("reference/{}.cpp", problem));
    function = fmt::format("reference::solve_{}", problem);
  } else if (solver == "fast") {
    bundler.add(fmt::format("lockstep/problems/{}_fast.hpp", problem));
    function = fmt::format("solve_{}_fast<>", problem);
  } else {
    bundler.add(solver == "treap" ? "lockstep/treap.hpp" : "lockstep/splay_tree.hpp");
    bundler.add(fmt::format("lockstep/problems/{}.hpp", problem));
    function = fmt::format("solve_{}<{}>", problem, solver == "treap" ? "Treap" : "SplayTree");
  }
  bundler.add("lockstep/internal/main.hpp");
  return fmt::format(
      "// lockstep's `{}` solver for `{}`, under the MIT licence. Build with g++ -O2 -std=c++17.\n"
      "#ifndef NDEBUG\n#define NDEBUG\n#endif\n{}\n"
      "int main() {{\n  using namespace lockstep;\n  return "
      "internal::answer_standard_input({});\n}}\n",
      solver, problem, bundler.text(), function);
}

}  // namespace lockstep::builtin
