#include <yaml-cpp/yaml.h>

#include <cmath>

#include "suite/package/layouts.hpp"

namespace lockstep {
namespace {

YAML::Node dmoj_checker(const Package& package, const PackageFolder& folder) {
  YAML::Node checker;
  if (package.checker) {
    checker["name"] = "bridged";
    for (const SourceFile& file : package.checker->files) {
      folder.write(file.name, file.text);
      checker["args"]["files"].push_back(file.name);
    }
    checker["args"]["lang"] = "CPP20";
    checker["args"]["type"] = "testlib";
  } else if (package.tolerance.value_or(0) > 0) {
    checker["name"] = "floats";
    checker["args"]["precision"] =
        static_cast<int>(std::floor(1e-9 - std::log10(*package.tolerance)));
  } else {
    checker = package.is_exact ? "identical" : "standard";
  }
  return checker;
}

}  // namespace

void write_dmoj(const Package& package, PackageFolder& folder) {
  const auto entry = [&](const PackagedTest& test, const std::string& group) {
    const auto& placed = folder.place(test, group, "", ".out");
    YAML::Node node;
    node["in"] = placed.input.string();
    node["out"] = placed.answer.string();
    return node;
  };
  YAML::Node cases;
  for (const PackagedTest& test : package.samples) {
    YAML::Node sample = entry(test, "");
    sample["points"] = 0;
    cases.push_back(sample);
  }
  for (const TestGroup& group : package.groups) {
    YAML::Node batch;
    batch["points"] = group.points;
    for (const PackagedTest& test : group.tests)
      batch["batched"].push_back(entry(test, group.name));
    cases.push_back(batch);
  }
  YAML::Node init;
  init["checker"] = dmoj_checker(package, folder);
  init["test_cases"] = cases;
  folder.write_yaml("init.yml", init);
}

}  // namespace lockstep
