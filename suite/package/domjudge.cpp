// A legacy Kattis package, with what DOMjudge adds to it.
#include "suite/package/layouts.hpp"

namespace lockstep {

void write_domjudge(const Package& package, PackageFolder& folder) {
  write_kattis(package, folder);
  const fs::path validator = folder.root() / "output_validators/checker";
  for (const fs::path& file : files_under(validator)) {
    if (file.parent_path() != validator) {
      fail("it keeps no subfolders in a checker, and this one needs {}",
           file.lexically_relative(validator).string());
    }
  }
  folder.write("domjudge-problem.ini", fmt::format("timelimit = {:g}\n", package.time().count()));
  if (package.statements.contains(".pdf")) {
    folder.write("problem.pdf", package.statements.at(".pdf"));
  } else {
    folder.warn("the problem has no statement.pdf, so DOMjudge will show no statement");
  }
}

}  // namespace lockstep
