#include "cli/settings_file.hpp"

#include "base/settings.hpp"
#include "base/text.hpp"
#include "cli/options.hpp"
#include "cli/units.hpp"

namespace lockstep::cli {
namespace {

/// Runs `parse`, and points at the setting if it throws.
template <class Parse>
auto at(const Setting& setting, Parse parse) {
  const std::string& text = setting.spelling();
  try {
    return parse(text);
  } catch (const Error& cause) {
    setting.reject(cause.what());
  }
}

void apply(const Option& option, const Setting& entry, const fs::path& home, Settings& settings) {
  if (option.arity == Option::Arity::flag) entry.boolean();
  const bool is_table = option.name == "set" && entry.type() == Setting::Type::table;
  for (const Setting& item : is_table                              ? entry.entries()
                             : option.arity == Option::Arity::many ? entry.items()
                                                                   : std::vector{entry}) {
    at(item, [&](const std::string& text) {
      option.apply(settings, {is_table ? item.key() + "=" + text : text, home});
    });
  }
}

Language parse_language(const Setting& table) {
  const auto command = [](const std::string& text) {
    const auto words = split_words(text);
    if (!words || words->empty())
      fail("expected a command in plain words; for a shell's syntax, use sh -c");
    return *words;
  };
  Language language{.name = table.key()};
  for (const Setting& entry : table.entries({"extensions", "compile", "run", "allowance"})) {
    if (entry.key() == "compile") language.compile = at(entry, command);
    if (entry.key() == "run") language.run = at(entry, command);
    if (entry.key() == "allowance") language.allowance = entry.real();
    if (!(language.allowance >= 1 && language.allowance <= 1000))
      entry.reject("this must be from 1 to 1000");
    if (entry.key() != "extensions") continue;
    for (const Setting& item : entry.items())
      language.extensions.push_back((item.text().starts_with('.') ? "" : ".") + item.text());
  }
  if (language.extensions.empty()) table.reject_key("a language needs `extensions`");
  if (language.compile.empty() && language.run == Language{}.run)
    table.reject_key("a language needs `compile` or `run`");
  return language;
}

SubtaskSettings parse_subtask(const ProblemFolder& folder, const Setting& table,
                              const std::vector<SubtaskSettings>& earlier) {
  SubtaskSettings subtask{.name = fmt::format("subtask{}", earlier.size() + 1)};
  Settings narrowed;
  for (const Setting& entry : table.entries({"name", "points", "set", "input-format", "recipes"})) {
    if (entry.key() == "points")
      subtask.points = static_cast<int>(
          at(entry, [](const std::string& text) { return parse_count(text, 1, 1'000'000); }));
    if (entry.key() == "input-format") subtask.input_format = entry.text();
    if (entry.key() == "input-format" && !folder.has(entry.text()))
      entry.reject("there is no such file");
    for (const Setting& item : entry.key() == "recipes" ? entry.items() : std::vector<Setting>{}) {
      if (!folder.has("recipes/" + subtask.recipes.emplace_back(item.text()) + ".toml"))
        item.reject("recipes/ has no such recipe");
    }
    if (entry.key() == "set")
      apply(*std::ranges::find(options(), "set", &Option::name), entry, {}, narrowed);
    if (entry.key() != "name") continue;
    subtask.name = entry.text();
    const auto is_plain = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '_'; };
    if (subtask.name.empty() || subtask.name.size() > 40 ||
        !std::ranges::all_of(subtask.name, is_plain)) {
      entry.reject("a subtask's name is part of file names: up to 40 letters, digits, - and _");
    }
    if (std::ranges::count(earlier, subtask.name, &SubtaskSettings::name) > 0)
      entry.reject("another subtask has this name");
  }
  if (subtask.points == 0) table.reject("a subtask needs `points`");
  subtask.narrowings = narrowed.narrowings;
  return subtask;
}

Expectation parse_expected(const std::string& text) {
  using enum Verdict;
  constexpr std::array failures = {wrong_answer, runtime_error, time_limit, memory_limit,
                                   output_limit};
  Words choices;
  for (const Verdict verdict : failures) choices.emplace_back(name_of(verdict));
  const std::size_t choice = parse_choice(text, choices + Words{"rejected", "ok"});
  if (choice < failures.size()) return Expectation::of({failures.at(choice)});
  return text == "ok" ? Expectation{} : Expectation::rejected();
}

std::string subtask_named(const Setting& name, const Settings& settings) {
  Words names;
  for (const SubtaskSettings& subtask : settings.subtasks) names.push_back(subtask.name);
  if (std::ranges::count(names, name.text()) == 0)
    name.reject("there is no such subtask" + suggestion(name.text(), names));
  return name.text();
}

void add_solution(const ProblemFolder& folder, const Setting& table, Settings& settings) {
  FlawedSolution solution{.program = {.home = folder.home()}};
  std::optional<Expectation> stated;
  std::optional<Words> passes;
  for (const Setting& entry : table.entries({"path", "expect", "passes"})) {
    if (entry.key() == "path") solution.program.text = entry.text();
    if (entry.key() == "expect") stated = at(entry, parse_expected);
    if (entry.key() != "passes") continue;
    passes.emplace();
    for (const Setting& item : entry.items()) passes->push_back(subtask_named(item, settings));
  }
  if (solution.program.text.empty()) table.reject("a solution needs a `path`");
  const bool passes_all = passes && std::ranges::all_of(settings.subtasks, [&](const auto& each) {
                            return std::ranges::count(*passes, each.name) > 0;
                          });
  const bool must_fail = passes && !passes_all;
  solution.expected = stated.value_or(must_fail ? Expectation::rejected() : Expectation{});
  if (solution.expected.is_right() ? must_fail : passes_all && !settings.subtasks.empty())
    table.reject("`expect` and `passes` disagree on whether this solution fails a subtask");
  solution.expected.passes = passes;
  if (solution.expected.is_right()) {
    settings.solutions.push_back(solution.program);
  } else {
    settings.flawed.push_back(solution);
  }
}

TestSettings parse_test(const ProblemFolder& folder, const Setting& table,
                        const Settings& settings) {
  TestSettings test;
  for (const Setting& entry : table.entries({"input", "gen", "subtask"})) {
    if (entry.key() == "subtask") test.subtask = subtask_named(entry, settings);
    if (entry.key() == "gen") test.generator = {entry.text(), folder.home()};
    if (entry.key() != "input") continue;
    if (!folder.has(entry.text())) entry.reject("there is no such file");
    test.input = folder.home() / entry.text();
  }
  if (test.input.empty() != test.generator.has_value())
    table.reject("a test needs either `input` or `gen`");
  test.name = test.generator ? test.generator->text : test.input.string();
  return test;
}

/// Applies the entries that are options or languages, and returns those of `other_keys`.
std::vector<Setting> apply_options(const Setting& file, const fs::path& home,
                                   Option::Group only_from, Option::Group only_to,
                                   const Words& other_keys, Settings& settings) {
  Words known = other_keys + Words{"languages"};
  for (const Option& option : options()) {
    if (only_from <= option.group && option.group <= only_to) known.emplace_back(option.name);
  }
  std::vector<Setting> others;
  for (const Setting& entry : file.entries(known)) {
    if (std::ranges::count(other_keys, entry.key()) > 0) {
      others.push_back(entry);
    } else if (entry.key() == "languages") {
      // A later file's languages win.
      auto& extra = settings.languages.extra;
      auto place = extra.begin();
      for (const Setting& table : entry.entries())
        place = extra.insert(place, parse_language(table)) + 1;
    } else {
      apply(*std::ranges::find(options(), entry.key(), &Option::name), entry, home, settings);
    }
  }
  return others;
}

}  // namespace

void apply_user_file(Settings& settings) {
  const fs::path chosen = environment_variable("XDG_CONFIG_HOME");
  const fs::path home =
      (chosen.empty() ? fs::path(environment_variable("HOME")) / ".config" : chosen) / "lockstep";
  const fs::path path = home / "config.toml";
  if (std::error_code ignored; !home.is_absolute() || !fs::exists(path, ignored)) return;
  const Setting file = Setting::parse(path, read_file(path, max_settings_bytes));
  apply_options(file, home, Option::Group::running, Option::Group::running, {}, settings);
}

void apply_problem_file(const ProblemFolder& folder, Settings& settings) {
  const fs::path& home = folder.home();
  if (folder.has("input.fmt")) settings.input_format = {"input.fmt", home};
  const Setting file =
      Setting::parse(home / settings_file, folder.read(settings_file, max_settings_bytes));
  std::vector<Setting> lists =
      apply_options(file, home, Option::Group::problem, Option::Group::benchmark,
                    {"solutions", "subtask", "solution", "test"}, settings);
  for (const Setting& entry : file.entries()) {
    if (entry.key() == "input-format" && !folder.has(entry.text()))
      entry.reject("there is no such file");
  }
  // The others name subtasks.
  std::ranges::stable_partition(lists, [](const Setting& list) { return list.key() == "subtask"; });
  for (const Setting& list : lists) {
    for (const Setting& item : list.items()) {
      if (list.key() == "solutions") settings.solutions.push_back({item.text(), home});
      if (list.key() == "solution") add_solution(folder, item, settings);
      if (list.key() == "test") settings.tests.push_back(parse_test(folder, item, settings));
      if (list.key() == "subtask")
        settings.subtasks.push_back(parse_subtask(folder, item, settings.subtasks));
    }
  }
}

}  // namespace lockstep::cli
