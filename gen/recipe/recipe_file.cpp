// Recipes as TOML.
#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "base/settings.hpp"
#include "gen/recipe/recipe.hpp"

namespace lockstep::gen {
namespace {

constexpr std::size_t max_phases = 64;

template <class Filter>
std::vector<std::string> names_of(const Format& format, Filter wanted) {
  std::vector<std::string> names;
  for (const Symbol& symbol : format.symbols) {
    for (const std::string& name : {symbol.name, symbol.full_name}) {
      if (wanted(symbol) && std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

Value at_least(const Setting& setting, Value least) {
  if (setting.integer() < least) setting.reject(fmt::format("this must be at least {}", least));
  return setting.integer();
}

double weight(const Setting& setting) {
  if (std::isnan(setting.real()) || setting.real() <= 0 || setting.real() > 1e12) {
    setting.reject("this must be above 0, and at most 1e12");
  }
  return setting.real();
}

Patterns parse_patterns(const Format& format, const Setting& table) {
  auto known = names_of(format, [](const Symbol& symbol) {
    return symbol.is_field() || symbol.kind == Symbol::Kind::pattern_only;
  });
  known.emplace_back("*");
  Patterns patterns;
  for (const Setting& entry : table.entries(known)) {
    const std::string& text = entry.text();
    try {
      patterns[entry.key()] = Pattern::parse(text);
    } catch (const Error& cause) {
      entry.reject(cause.what());
    }
  }
  return patterns;
}

Phase parse_phase(const Format& format, const Setting& table) {
  Phase phase;
  for (const Setting& entry : table.entries({"share", "mix", "cycle", "run", "patterns"})) {
    if (entry.key() == "share") phase.share = weight(entry);
    if (entry.key() == "cycle") phase.cycle = entry.boolean();
    if (entry.key() == "run") phase.run = at_least(entry, 1);
    if (entry.key() == "patterns") phase.patterns = parse_patterns(format, entry);
    if (entry.key() != "mix") continue;
    for (const Setting& tag : entry.entries(names_of(format, std::mem_fn(&Symbol::is_tag)))) {
      phase.mix[tag.key()] = weight(tag);
    }
  }
  return phase;
}

template <class Map, class Show>
std::string inline_table(std::string_view key, const Map& map, Show show) {
  if (map.empty()) return "";
  std::vector<std::string> entries;
  for (const auto& [name, value] : map) {
    const bool bare = std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c); });
    entries.push_back(fmt::format("{} = {}", bare ? name : toml_quoted(name), show(value)));
  }
  return fmt::format("{} = {{ {} }}\n", key, fmt::join(entries, ", "));
}

std::string to_toml(const Patterns& patterns) {
  return inline_table("patterns", patterns,
                      [](const Pattern& pattern) { return toml_quoted(pattern.text()); });
}

}  // namespace

Recipe parse_recipe(const Format& format, std::string name, std::string text) {
  Recipe recipe;
  const Setting file = Setting::parse(std::move(name), std::move(text));
  for (const Setting& entry : file.entries({"description", "sizes", "magnitude", "patterns",
                                            "phase", "construction", "parameters"})) {
    if (entry.key() == "construction") recipe.construction = entry.text();
    if (entry.key() == "parameters")
      std::ranges::transform(entry.items(), std::back_inserter(recipe.parameters),
                             &Setting::integer);
    if (entry.key() == "description") recipe.description = entry.text();
    if (entry.key() == "magnitude") recipe.magnitude = at_least(entry, 0);
    if (entry.key() == "patterns") recipe.patterns = parse_patterns(format, entry);
    if (entry.key() == "sizes") {
      for (const Setting& size : entry.entries(names_of(format, std::mem_fn(&Symbol::is_size)))) {
        recipe.sizes[size.key()] = at_least(size, 0);
      }
    }
    if (entry.key() == "phase") {
      recipe.phases.clear();
      for (const Setting& phase : entry.items())
        recipe.phases.push_back(parse_phase(format, phase));
      if (recipe.phases.empty() || recipe.phases.size() > max_phases) {
        entry.reject(fmt::format("a recipe has from 1 to {} phases", max_phases));
      }
    }
  }
  return recipe;
}

std::string to_toml(const Recipe& recipe) {
  std::string text = "version = 1\n";
  if (!recipe.description.empty())
    text += "description = " + toml_quoted(recipe.description) + "\n";
  if (!recipe.construction.empty()) {
    text += fmt::format("construction = {}\nparameters = [{}]\n", toml_quoted(recipe.construction),
                        fmt::join(recipe.parameters, ", "));
  }
  text += inline_table("sizes", recipe.sizes, std::identity{});
  if (recipe.magnitude != 0) text += fmt::format("magnitude = {}\n", recipe.magnitude);
  text += to_toml(recipe.patterns);
  for (const Phase& phase : recipe.phases) {
    text += fmt::format("\n[[phase]]\nshare = {}\n", phase.share);
    text += inline_table("mix", phase.mix, std::identity{});
    if (phase.cycle) text += "cycle = true\n";
    if (phase.run != 1) text += fmt::format("run = {}\n", phase.run);
    text += to_toml(phase.patterns);
  }
  return text;
}

}  // namespace lockstep::gen
