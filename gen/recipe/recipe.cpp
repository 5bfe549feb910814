#include "gen/recipe/recipe.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"

namespace lockstep::gen {
namespace {

std::string describe(const Format& format, const Patterns& patterns) {
  std::vector<std::string> parts;
  for (const auto& [name, pattern] : patterns) {
    const std::string_view shape = about(pattern.kind).shape;
    const bool is_shape =
        std::ranges::any_of(format.symbols, [&, &key = name](const Symbol& symbol) {
          return symbol.role.is_shape() && (symbol.name == key || symbol.full_name == key);
        });
    parts.push_back(fmt::format("{} {}", name == "*" ? "every field" : name,
                                is_shape && !shape.empty() ? std::string(shape) : pattern.text()));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string describe_mix(const Phase& phase) {
  if (phase.mix.empty()) return "all operations";
  double total = 0;
  for (const auto& [tag, weight] : phase.mix) total += weight;
  if (phase.mix.size() == 1) return fmt::format("only operation {}", phase.mix.begin()->first);
  std::vector<std::string> parts;
  parts.reserve(phase.mix.size());
  for (const auto& [tag, weight] : phase.mix) {
    parts.push_back(fmt::format("{} ({:.0f}%)", tag, 100 * weight / total));
  }
  return fmt::format("operations {}", fmt::join(parts, ", "));
}

}  // namespace

Value Recipe::size_of(const Symbol& size) const {
  auto found = sizes.find(size.full_name);
  if (found == sizes.end()) found = sizes.find(size.name);
  return size.range.nearest(found == sizes.end() ? Interval::infinity : found->second);
}

double estimated_cells(const Format& format, const Recipe& recipe) {
  State state(format);
  for (const Symbol* size : format.sizes()) state.suppose(size->id, recipe.size_of(*size));
  // times[id]: how often the symbol occurs.
  std::vector<double> times(format.symbols.size(), 1);
  double cells = 0;
  for (const Symbol& symbol : format.symbols) {
    if (symbol.kind == Symbol::Kind::loop || symbol.kind == Symbol::Kind::sequence) {
      double count = 1;
      try {
        count = std::max(count, static_cast<double>(state.evaluate(symbol.count)));
      } catch (const Error&) {
        // A count that depends on more than sizes is taken as 1.
        count = 1;
      }
      for (SymbolId id = symbol.id; id <= symbol.last; ++id) times[id] *= count;
    }
    // A `case` is one of several, and counts only for what repeats inside it.
    const bool repeats_in_case = symbol.loop > symbol.tag && !format[symbol.loop].is_word_list();
    if (symbol.tag == no_symbol || repeats_in_case) cells += times[symbol.id];
  }
  return cells;
}

Recipe scaled(const Format& format, Recipe recipe, double factor) {
  constexpr Value tiny = 16;
  const auto scale = [&](Value& value) {
    if (value <= tiny) return;
    value = static_cast<Value>(
        std::clamp(std::round(static_cast<double>(value) * factor), double{tiny}, 9e18));
  };
  std::map<std::string, Value> sizes;
  for (const Symbol* size : format.sizes()) scale(sizes[size->full_name] = recipe.size_of(*size));
  recipe.sizes = std::move(sizes);
  for (auto& [name, pattern] : recipe.patterns) scale(pattern.amount);
  for (Phase& phase : recipe.phases) {
    scale(phase.run);
    for (auto& [name, pattern] : phase.patterns) scale(pattern.amount);
  }
  return recipe;
}

std::vector<std::string> describe(const Format& format, const Recipe& recipe) {
  std::vector<std::string> sizes;
  for (const Symbol* size : format.sizes()) {
    const Value value = recipe.size_of(*size);
    const bool unlimited = value == Interval::of_values().high;
    sizes.push_back(unlimited ? size->full_name + " as large as it may be"
                              : fmt::format("{} = {}", size->full_name, value));
  }
  if (!recipe.construction.empty()) sizes.push_back("the construction " + recipe.construction);
  if (recipe.magnitude != 0) sizes.push_back(fmt::format("values within {}", recipe.magnitude));
  if (!recipe.patterns.empty()) sizes.push_back(describe(format, recipe.patterns));
  std::vector<std::string> lines = {fmt::to_string(fmt::join(sizes, ", "))};

  double total = 0;
  for (const Phase& phase : recipe.phases) total += phase.share;
  for (const Phase& phase : recipe.phases) {
    std::vector<std::string> parts;
    if (!format.tags().empty()) {
      parts.push_back(describe_mix(phase));
      if (phase.cycle && phase.mix.size() != 1) parts.back() += " in turn";
      if (phase.run > 1 && phase.mix.size() != 1)
        parts.back() += fmt::format(", {} in a row", phase.run);
    }
    if (!phase.patterns.empty()) parts.push_back(describe(format, phase.patterns));
    const std::string text = fmt::to_string(fmt::join(parts, "; "));
    if (recipe.phases.size() > 1) {
      lines.push_back(fmt::format("{} {:.3g}%: {}", lines.size() == 1 ? "first" : "then",
                                  100 * phase.share / total, text.empty() ? "as above" : text));
    } else if (!text.empty()) {
      lines.push_back(text);
    }
  }
  return lines;
}

}  // namespace lockstep::gen
