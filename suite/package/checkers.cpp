#include "suite/package/checkers.hpp"

#include "suite/package/layouts.hpp"

namespace lockstep {

Portable comparer(const Comparison& comparison, Conventions conventions,
                  std::optional<Tolerances> tolerances) {
  constexpr std::array modes = {"tokens", "lines", "exact", "unordered"};
  if (!tolerances && comparison.tolerance)
    tolerances = {*comparison.tolerance, *comparison.tolerance};
  const Tolerances margin = tolerances.value_or(Tolerances{});
  const std::string text = fmt::format(
      R"(// Compares an output with the answer. Written by lockstep.
enum Mode {{ {} }};
const Mode mode = {};
const bool ignores_case = {};
const bool compares_numbers = {};
const double absolute_tolerance = {};
const double relative_tolerance = {};
const bool follows_kattis = {};

{})",
      fmt::join(modes, ", "), modes.at(static_cast<std::size_t>(comparison.mode)),
      comparison.ignores_case, tolerances.has_value(), margin.absolute, margin.relative,
      conventions == Conventions::kattis, package_template("comparer.cpp.in"));
  return {"c++", {"checker.cpp"}, {{"checker.cpp", text}}};
}

Portable native_judge(const Package& package) {
  if (!package.interactor && !package.checker)
    return comparer(package.comparison, package.conventions);
  if (package.interactor && package.checker && package.conventions == Conventions::testlib)
    fail("it runs no checker after an interactor");
  const std::string role = package.interactor ? "interactor" : "checker";
  const Source& source = package.interactor ? *package.interactor : *package.checker;
  if (source.language.family != Language::Family::native)
    fail("its {} is C or C++ source, and {} is not", role, source.name);
  if (!source.arguments.empty() || !package.checker_flags.empty())
    fail("it gives its {} no arguments of yours", role);
  return portable(source, role, package.languages);
}

Portable adapted_judge(const Package& package, Dialect dialect) {
  Portable program = native_judge(package);
  std::string text = fmt::format(
      R"(// Runs the program that is included at the end, and translates for it. Written by lockstep.
namespace lockstep_adapter {{
const bool for_cms = {};
const bool follows_kattis = {};
const bool interacts = {};
}}

{}
)",
      dialect == Dialect::cms, package.conventions == Conventions::kattis,
      package.interactor.has_value(), package_template("adapter.cpp.in"));
  for (const std::string& source : program.sources) {
    // A judge would take a second source for a second program.
    auto file = program.files.extract(source);
    file.key() += ".h";
    text += fmt::format("#include \"{}\"\n", file.key());
    program.files.insert(std::move(file));
  }
  program.language = "c++";
  program.sources = {package.interactor ? "interactor.cpp" : "checker.cpp"};
  program.add(program.sources[0], text);
  return program;
}

}  // namespace lockstep
