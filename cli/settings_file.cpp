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

}  // namespace

void apply_problem_file(const ProblemFolder& folder, Settings& settings) {
  Words known = {"solutions", "languages", "subtask"};
  for (const Option& option : options()) known.emplace_back(option.name);
  const fs::path& home = folder.home();
  if (folder.has("input.fmt")) settings.input_format = {"input.fmt", home};
  const Setting file =
      Setting::parse(home / settings_file, folder.read(settings_file, max_settings_bytes));
  for (const Setting& entry : file.entries(known)) {
    if (entry.key() == "solutions") {
      for (const Setting& item : entry.items()) settings.solutions.push_back({item.text(), home});
    } else if (entry.key() == "languages") {
      for (const Setting& table : entry.entries())
        settings.languages.extra.push_back(parse_language(table));
    } else if (entry.key() == "subtask") {
      for (const Setting& table : entry.items())
        settings.subtasks.push_back(parse_subtask(folder, table, settings.subtasks));
    } else {
      apply(*std::ranges::find(options(), entry.key(), &Option::name), entry, home, settings);
    }
    if (entry.key() == "input-format" && !folder.has(entry.text()))
      entry.reject("there is no such file");
  }
  return settings;
}

}  // namespace lockstep::cli
