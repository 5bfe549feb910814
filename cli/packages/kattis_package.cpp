#include "cli/packages/kattis_package.hpp"

#include <regex>

#include "base/text.hpp"
#include "cli/units.hpp"
#include "gen/constructs/grammar.hpp"
#include "suite/package/checkers.hpp"
#include "suite/package/kattis.hpp"

namespace lockstep::cli::packages {
namespace {

Seconds time_limit_of(std::string_view text) {
  const Seconds time = parse_duration(trimmed(text));
  if (time <= Seconds::zero()) fail("a time limit must be above 0");
  return time;
}

void read_limits(const KattisPackage& package) {
  // The format's typical values.
  constexpr std::size_t usual_memory = 2048 * mebibyte;
  constexpr std::size_t usual_output = 8 * mebibyte;
  Settings& settings = package.reading.settings;
  const Yaml limits = package.problem["limits"];
  settings.memory_bytes = limits["memory"] ? limits["memory"].as(parse_size) : usual_memory;
  settings.output_bytes = limits["output"] ? limits["output"].as(parse_size) : usual_output;
  if (limits["time_limit"]) settings.time_limit = limits["time_limit"].as(time_limit_of);
  for (const auto& [name, pattern] :
       {std::pair{".timelimit", R"((\S+))"},
        {"domjudge-problem.ini", R"((?:^|\n)\s*timelimit\s*=\s*['"]?([^'"\s;]+))"}}) {
    const fs::path file = package.reading.home / name;
    const std::string text = settings_text(file);
    std::smatch match;
    if (settings.time_limit || !std::regex_search(text, match, std::regex(pattern))) continue;
    try {
      settings.time_limit = time_limit_of(match[1].str());
    } catch (const Error& cause) {
      fail("{}: {}", file.string(), cause.what());
    }
  }
}

/// The flags of the default output validator.
void read_comparison(Reading& reading, const Words& flags) {
  Comparison& comparison = reading.settings.comparison;
  comparison.ignores_case = true;
  std::optional<Tolerances> tolerances;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    const std::string& name = *flag;
    const bool is_absolute = name == "float_tolerance" || name == "float_absolute_tolerance";
    const bool is_relative = name == "float_tolerance" || name == "float_relative_tolerance";
    if (name == "case_sensitive") {
      comparison.ignores_case = false;
    } else if (name == "space_change_sensitive") {
      comparison.mode = Comparison::Mode::exact;
    } else if (is_absolute || is_relative) {
      if (++flag == flags.end()) fail("{} needs a number", name);
      tolerances = tolerances.value_or(Tolerances{});
      if (is_absolute) tolerances->absolute = parse_real(*flag);
      if (is_relative) tolerances->relative = parse_real(*flag);
    } else {
      fail("the default one has no flag `{}`", shortened(name));
    }
  }
  if (!tolerances) return;
  if (comparison.mode == Comparison::Mode::exact)
    fail("lockstep cannot combine space_change_sensitive with a tolerance");
  if (tolerances->absolute == tolerances->relative) {
    comparison.tolerance = tolerances->absolute;
    return;
  }
  // Ours is always both.
  const Portable checker = comparer(comparison, Conventions::kattis, tolerances);
  reading.settings.checker = {checker.sources[0], reading.staged(checker.files)};
}

void read_output_validator(const KattisPackage& package, const Words& flags) {
  Reading& reading = package.reading;
  Paths programs;
  if (!package.is_legacy && fs::exists(reading.home / "output_validator")) {
    programs = {"output_validator"};
  } else if (!package.is_legacy || package.is("custom")) {
    programs = package.entries("output_validators");
  }
  if (programs.empty() && !package.is("custom") && !package.is("interactive")) {
    try {
      return read_comparison(reading, flags);
    } catch (const Error& cause) {
      fail("{}: in the output validator's flags: {}", reading.home.string(), cause.what());
    }
  }
  if (programs.size() != 1) {
    fail("{} has {}, and lockstep needs exactly one", reading.home.string(),
         counted(std::ssize(programs), "output validator"));
  }
  Settings& settings = reading.settings;
  (package.is("interactive") ? settings.interactor : settings.checker) =
      package.helper(programs[0]);
  settings.checker_flags = flags;
}

Narrowings narrowings_in(const Yaml& table) {
  Narrowings narrowings;
  for (const auto& [name, range] : table.entries()) narrowings[name] = range.text();
  return narrowings;
}

/// Reads the formats of a package that lockstep wrote. Returns the validators that they make.
std::set<std::string> read_formats(Reading& reading) {
  Settings& settings = reading.settings;
  const fs::path whole = kattis_formats / "input.fmt";
  if (!fs::exists(reading.home / whole)) return {};
  const Yaml formats = Yaml::load(reading.home / kattis_formats / "formats.yaml");
  settings.input_format = {whole, reading.home};
  settings.narrowings = narrowings_in(formats["set"]);
  const auto validator = [&](const fs::path& file, Narrowings narrowings, const std::string& name) {
    narrowings.insert(settings.narrowings.begin(), settings.narrowings.end());
    const fs::path path = reading.inside(file);
    return kattis_validator(
        gen::parse_format(read_file(path, gen::max_format_bytes), path, narrowings), name);
  };
  std::set<std::string> validators = {validator(whole, {}, "")};
  auto unplaced = settings.subtasks.begin();
  for (const Yaml& entry : formats["subtasks"].items()) {
    const auto found = std::ranges::find(unplaced, settings.subtasks.end(), entry["name"].text(),
                                         &SubtaskSettings::name);
    if (found == settings.subtasks.end()) continue;
    // They get back the order that their folders' names lost.
    std::iter_swap(found, unplaced);
    SubtaskSettings& subtask = *unplaced++;
    subtask.narrowings = narrowings_in(entry["set"]);
    if (entry["input-format"]) subtask.input_format = kattis_formats / entry["input-format"].text();
    validators.insert(validator(entry["input-format"] ? fs::path(subtask.input_format) : whole,
                                subtask.narrowings, subtask.name));
  }
  return validators;
}

void read_input_validators(const KattisPackage& package) {
  Reading& reading = package.reading;
  const std::set<std::string> implied = read_formats(reading);
  for (const char* const folder : {"input_validators", "input_format_validators"}) {
    for (const fs::path& path : package.entries(folder)) {
      if (fs::is_regular_file(reading.home / path) &&
          implied.contains(read_file(reading.home / path)))
        continue;
      try {
        reading.add_validator(package.helper(path));
      } catch (const Error& cause) {
        reading.notes.push_back(fmt::format("an input validator is left out: {}", cause.what()));
      }
    }
  }
}

}  // namespace

bool KattisPackage::is(std::string_view kind) const {
  return std::ranges::count(problem["type"].words() + problem["validation"].words(), kind) > 0;
}

Paths KattisPackage::entries(const fs::path& folder) const {
  std::set<fs::path> paths;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(reading.home / folder, missing)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && !name.starts_with('-')) paths.insert(folder / name);
  }
  return {paths.begin(), paths.end()};
}

std::string KattisPackage::with_constants(std::string text) const {
  const auto replace = [&](const std::string& name, const std::string& value) {
    const std::string mark = "{{" + name + "}}";
    for (auto at = text.find(mark); at != std::string::npos;
         at = text.find(mark, at + value.size()))
      text.replace(at, mark.size(), value);
  };
  for (const auto& [name, constant] : problem["constants"].entries()) {
    const std::string value = (constant.is_map() ? constant["value"] : constant).text();
    replace(name, value);
    replace(name + ".value", value);
  }
  return text;
}

void read_kattis(Reading& reading) {
  KattisPackage package{reading, Yaml::load(reading.home / "problem.yaml")};
  const Yaml version = package.problem["problem_format_version"];
  package.is_legacy = !version || version.text().starts_with("legacy");
  if (!package.is_legacy && !version.text().starts_with("2025-09") &&
      !version.text().starts_with("2023-07"))
    version.reject("lockstep reads the versions legacy and 2025-09");
  for (const char* const kind : {"multi-pass", "submit-answer"}) {
    if (package.is(kind)) fail("{}: lockstep cannot judge {} problems", reading.home.string(), kind);
  }
  reading.settings.conventions = Conventions::kattis;
  read_limits(package);
  read_output_validator(package, read_kattis_tests(package));
  read_input_validators(package);
  read_kattis_submissions(package);
}

}  // namespace lockstep::cli::packages
