#include "builtin/bundle.hpp"

#include <fmt/format.h>

#include "builtin/inline_headers.hpp"

namespace lockstep::builtin {
namespace {

Headers library_headers() {
  return {
#include "solver_sources.inc"
  };
}

std::string include_line(std::string_view name) { return fmt::format("#include \"{}\"\n", name); }

}  // namespace

std::string bundle(std::string_view problem, std::string_view solver) {
  Headers headers = library_headers();
  std::string includes;
  std::string function;
  if (solver == "reference") {
    headers.merge(Headers{
#include "reference_sources.inc"
    });
    includes += include_line(fmt::format("reference/{}.cpp", problem));
    function = fmt::format("reference::solve_{}", problem);
  } else if (solver == "fast") {
    includes += include_line(fmt::format("lockstep/problems/{}_fast.hpp", problem));
    function = fmt::format("solve_{}_fast<>", problem);
  } else {
    includes += include_line(solver == "treap" ? "lockstep/treap.hpp" : "lockstep/splay_tree.hpp");
    includes += include_line(fmt::format("lockstep/problems/{}.hpp", problem));
    function = fmt::format("solve_{}<{}>", problem, solver == "treap" ? "Treap" : "SplayTree");
  }
  includes += include_line("lockstep/internal/main.hpp");
  return HeaderInliner(headers).inline_into(fmt::format(
      "// lockstep's `{}` solver for `{}`, under the MIT licence. Build with g++ -O2 -std=c++17.\n"
      "#ifndef NDEBUG\n#define NDEBUG\n#endif\n\n{}\n"
      "int main() {{\n  using namespace lockstep;\n  return "
      "internal::answer_standard_input({});\n}}\n",
      solver, problem, includes, function));
}

std::string bundle_program(std::string_view source) {
  const Headers headers = library_headers();
  return HeaderInliner(headers).inline_into(source);
}

std::vector<std::pair<std::string, std::string>> library_files() {
  const Headers headers = library_headers();
  return {headers.begin(), headers.end()};
}

}  // namespace lockstep::builtin
