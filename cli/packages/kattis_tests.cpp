#include <cmath>

#include "cli/packages/kattis_package.hpp"
#include "cli/units.hpp"

namespace lockstep::cli::packages {
namespace {

/// A group's settings, each its own or else its parent's.
using Inherited = std::map<std::string, Yaml>;

class TestReader {
 public:
  explicit TestReader(const KattisPackage& package)
      : package_(package), home_(package.reading.home), settings_(package.reading.settings) {}

  Words read() {
    const Inherited root = with(group_file("data"), {});
    visit("data/sample", root, "");
    visit("data/secret", root, "");
    if (settings_.packaged_tests.empty())
      fail("{} has no test in data/sample or data/secret", home_.string());
    return package_.problem["validator_flags"].words() + *flags_;
  }

 private:
  Yaml load(const fs::path& file) const {
    return Yaml::parse(home_ / file, package_.with_constants(settings_text(home_ / file)));
  }

  Yaml group_file(const fs::path& folder) const {
    const bool is_new = fs::exists(home_ / folder / "test_group.yaml");
    return load(folder / (is_new ? "test_group.yaml" : "testdata.yaml"));
  }

  static Inherited with(const Yaml& own, Inherited inherited) {
    for (const auto& [key, value] : own.entries()) inherited[key] = value;
    return inherited;
  }

  /// "input" or "output".
  static Words arguments(Inherited& keys, const std::string& side) {
    const Yaml& newer = keys[side + "_validator_args"];
    const Yaml& given = newer ? newer : keys[side + "_validator_flags"];
    if (!given.is_map()) return given.words();
    std::set<Words> all;
    for (const auto& [name, words] : given.entries()) {
      if (name != "name") all.insert(words.words());
    }
    if (all.size() > 1) given.reject("lockstep gives every validator the same arguments");
    return all.empty() ? Words{} : *all.begin();
  }

  void add_test(const fs::path& input, Inherited keys, const std::string& subtask) {
    const auto sibling = [&](const char* extension) {
      return fs::path(input).replace_extension(extension);
    };
    keys = with(load(sibling(".yaml")), std::move(keys));
    if (!keys["args"].words().empty()) keys["args"].reject("lockstep gives solutions no arguments");
    if (fs::exists(home_ / sibling(".files")))
      fail("{}: lockstep gives solutions no files", (home_ / sibling(".files")).string());
    const Words flags = arguments(keys, "output");
    if (flags_.value_or(flags) != flags) {
      fail("{} has other flags for the output validator than {}, and lockstep judges all tests alike",
           (home_ / input).string(), settings_.packaged_tests[0].input.string());
    }
    flags_ = flags;
    const fs::path name = sibling("").lexically_relative("data");
    settings_.packaged_tests.push_back(
        {.name = name,
         .input = home_ / input,
         .answer = fs::exists(home_ / sibling(".ans")) ? home_ / sibling(".ans") : "",
         .subtask = subtask,
         .is_sample = *name.begin() == "sample",
         .validator_arguments = arguments(keys, "input")});
  }

  /// The most that a group can get.
  static double points_of(const Yaml& own, Inherited keys, std::size_t tests) {
    if (own["max_score"] && own["max_score"].text() != "unbounded")
      return own["max_score"].as(parse_real);
    if (const Words range = own["range"].words(); range.size() == 2 && !range[1].ends_with("inf"))
      return own["range"].as([&](const std::string&) { return parse_real(range[1]); });
    const bool is_sum = std::ranges::none_of(keys["grader_flags"].words(), [](const auto& flag) {
      return flag == "min" || flag == "max" || flag == "avg";
    });
    return (keys["accept_score"] ? keys["accept_score"].as(parse_real) : 1) * (is_sum ? tests : 1);
  }

  void visit(const fs::path& folder, const Inherited& outer, std::string subtask) {
    const Yaml own = group_file(folder);
    const Inherited keys = with(own, outer);
    const bool is_subtask = package_.is("scoring") && folder.parent_path() == "data/secret" &&
                            (package_.is_legacy || own);
    if (is_subtask) subtask = portable_name(folder.filename());
    const std::size_t before = settings_.packaged_tests.size();
    for (const fs::path& path : package_.entries(folder)) {
      if (path.extension() == ".files") continue;
      if (fs::is_directory(home_ / path)) {
        visit(path, keys, subtask);
      } else if (path.extension() == ".in") {
        add_test(path, keys, subtask);
      }
    }
    const std::size_t tests = settings_.packaged_tests.size() - before;
    if (is_subtask && tests > 0) {
      settings_.subtasks.push_back(
          {.name = subtask, .points = static_cast<int>(std::lround(points_of(own, keys, tests)))});
    }
  }

  const KattisPackage& package_;
  const fs::path& home_;
  Settings& settings_;
  std::optional<Words> flags_;
};

}  // namespace

Words read_kattis_tests(const KattisPackage& package) { return TestReader(package).read(); }

}  // namespace lockstep::cli::packages
