#include "suite/package/layouts.hpp"

namespace lockstep {

void write_plain(const Package& package, PackageFolder& folder) {
  for (const PackagedTest& test : package.samples) folder.place(test, "", "", ".out");
  for (const TestGroup& group : package.groups) {
    for (const PackagedTest& test : group.tests) folder.place(test, group.name, "", ".out");
  }
}

}  // namespace lockstep
