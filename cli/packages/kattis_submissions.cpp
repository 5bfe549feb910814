#include <fnmatch.h>

#include "cli/packages/kattis_package.hpp"

namespace lockstep::cli::packages {
namespace {

/// Lists of Kattis's verdicts.
struct Rule {
  Words permitted = {"AC", "WA", "TLE", "RTE"};
  Words required;

  void update(const Yaml& given) {
    for (const auto& [key, list] : {std::pair{"permitted", &permitted}, {"required", &required}}) {
      if (given[key]) *list = given[key].words();
      for (const std::string& word : *list) {
        if (std::ranges::count(Rule{}.permitted, word) == 0)
          given[key].reject(fmt::format("`{}` is none of AC, WA, TLE and RTE", word));
      }
    }
  }

  bool must_pass() const { return permitted == Words{"AC"}; }
  bool must_fail() const {
    return std::ranges::count(required.empty() ? permitted : required, "AC") == 0;
  }
};

std::set<Verdict> failures_among(const Words& words) {
  using enum Verdict;
  std::set<Verdict> verdicts;
  for (const std::string& word : words) {
    if (word == "WA") verdicts.insert({wrong_answer, output_limit});
    if (word == "TLE") verdicts.insert(time_limit);
    if (word == "RTE") verdicts.insert({runtime_error, memory_limit});
  }
  return verdicts;
}

std::optional<Rule> rule_of_folder(const std::string& name, bool is_legacy) {
  const Words failures = {"WA", "TLE", "RTE"};
  const Words any = Rule{}.permitted;
  const std::map<std::string, Rule> rules = {
      {"accepted", {{"AC"}, {}}},
      {"wrong_answer", {{"AC", "WA"}, {"WA"}}},
      {"time_limit_exceeded", {is_legacy ? Words{"AC", "WA", "TLE"} : Words{"AC", "TLE"}, {"TLE"}}},
      {"run_time_error", {is_legacy ? any : Words{"AC", "RTE"}, {"RTE"}}},
      {"brute_force", {{"AC", "TLE", "RTE"}, {"TLE", "RTE"}}},
      {"partially_accepted", {any, failures}},
      {"rejected", {any, failures}}};
  return rules.contains(name) ? std::optional(rules.at(name)) : std::nullopt;
}

/// Whether a pattern with `*` and `{a,b}` matches the path, or a folder that it is in.
bool glob_matches(std::string pattern, const fs::path& path) {
  std::string extended;
  int depth = 0;
  if (pattern.ends_with('/')) pattern.pop_back();
  for (const char c : pattern) {
    depth += (c == '{') - (c == '}');
    extended += c == '{' ? "@(" : c == '}' ? ")" : c == ',' && depth > 0 ? "|" : std::string(1, c);
  }
  fs::path start;
  return std::ranges::any_of(path, [&](const fs::path& part) {
    return fnmatch(extended.c_str(), (start /= part).c_str(), FNM_PATHNAME | FNM_EXTMATCH) == 0;
  });
}

/// Nothing unless the entries say of each subtask whether it is passed.
std::optional<Words> passed_subtasks(const std::vector<Yaml>& entries,
                                     const std::vector<SubtaskSettings>& subtasks) {
  Words passed;
  for (const SubtaskSettings& subtask : subtasks) {
    Rule rule;
    for (const Yaml& entry : entries) {
      for (const auto& [key, value] : entry.entries()) {
        if (value.is_map() && glob_matches(key, "secret/" + subtask.name)) rule.update(value);
      }
    }
    if (!rule.must_pass() && !rule.must_fail()) return std::nullopt;
    if (rule.must_pass()) passed.push_back(subtask.name);
  }
  return subtasks.empty() ? std::nullopt : std::optional(passed);
}

void read_submission(const KattisPackage& package, const fs::path& path, const Yaml& all) {
  Reading& reading = package.reading;
  std::vector<Yaml> entries;
  for (const auto& [pattern, entry] : all.entries()) {
    if (glob_matches(pattern, path.lexically_relative("submissions"))) entries.push_back(entry);
  }
  const auto usual = rule_of_folder(path.parent_path().filename(), package.is_legacy);
  if (!usual && entries.empty())
    return reading.notes.push_back(path.string() + " is left out: its folder names no verdict");
  Rule rule = usual.value_or(Rule{});
  std::string entry_point;
  for (const Yaml& entry : entries) {
    rule.update(entry);
    if (entry["entrypoint"]) entry_point = entry["entrypoint"].text();
  }
  reading.add_solution(path, [&] { return package.submission(path, entry_point); },
                       {.permitted = failures_among(rule.permitted),
                        .required = failures_among(rule.must_fail() ? rule.required : Words{}),
                        .passes = passed_subtasks(entries, reading.settings.subtasks)});
}

}  // namespace

void read_kattis_submissions(const KattisPackage& package) {
  const Yaml all = Yaml::load(package.reading.home / "submissions/submissions.yaml");
  for (const fs::path& folder : package.entries("submissions")) {
    for (const fs::path& path : package.entries(folder)) read_submission(package, path, all);
  }
}

}  // namespace lockstep::cli::packages
