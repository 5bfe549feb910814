#include "gen/adversary/canvas.hpp"

#include "gen/format/builder.hpp"
#include "gen/recipe/generate.hpp"
#include "gen/recipe/sizes.hpp"

namespace lockstep::gen::adversary {

bool is_number(const Symbol& field) {
  return field.is_field() && !field.is_size && !field.holds_ranks() && !field.is_string() &&
         field.digits == 0 && field.role.in_graph == Role::InGraph::no;
}

Fields quantities(const Format& format) {
  return format.select(
      [&](const Symbol& field) { return is_number(field) && !format.scales_with_size(field); });
}

Fields positions(const Format& format) {
  return format.select(
      [&](const Symbol& field) { return is_number(field) && format.scales_with_size(field); });
}

const Symbol* counter_of(const Format& format, SymbolId loop) {
  if (loop == no_symbol || !format[loop].counted_by) return nullptr;
  const Symbol& size = format[format[loop].counted_by->symbol];
  return size.is_size ? &size : nullptr;
}

Value room_for(const Symbol& size, const Recipe& recipe) {
  return std::min(recipe.size_of(size), limit_of(size));
}

Value parameter(const Recipe& recipe, std::size_t index, Interval range, Value otherwise) {
  return index < recipe.parameters.size() ? range.nearest(recipe.parameters[index]) : otherwise;
}

Recipe one_large_test(const Format& format) {
  Recipe recipe;
  share_out(format, recipe, Aspect::even);
  for (const Symbol* size : format.sizes()) {
    const Symbol* const tests = size->tag == no_symbol ? counter_of(format, size->loop) : nullptr;
    // A word's length is no reason to have only one word.
    if (tests != nullptr && tests->loop == no_symbol && !size->name.starts_with("len("))
      recipe.sizes[tests->full_name] = 1;
  }
  return recipe;
}

std::vector<Recipe> led_by_each_operation(const Format& format, const Fields& fields) {
  constexpr std::size_t most = 5;
  std::vector<Recipe> recipes;
  for (const Symbol* field : fields) {
    Recipe recipe = one_large_test(format);
    if (field->tag != no_symbol) recipe.phases = {{.mix = {{format[field->tag].name, 1}}}, {}};
    if (recipes.size() < most && std::ranges::count(recipes, recipe) == 0)
      recipes.push_back(std::move(recipe));
  }
  return recipes;
}

std::vector<Recipe> with_each_parameter(const std::vector<Recipe>& recipes, Value count) {
  std::vector<Recipe> all;
  for (Value value = 0; value < count; ++value) {
    for (const Recipe& recipe : recipes) all.emplace_back(recipe).parameters.push_back(value);
  }
  return all;
}

Canvas::Canvas(const Format& format, const Recipe& recipe, std::uint64_t seed)
    : format_(format),
      base_(generate(format, recipe, seed)),
      draft_(base_.draft()),
      random_(derive_seed(seed, 1)) {}

Places Canvas::column(const Symbol& field) const {
  Places places;
  for (std::size_t at = 0; at < draft_.size(); ++at) {
    if (draft_[at].symbol == field.id) places.push_back(at);
  }
  return places;
}

std::vector<Places> Canvas::runs(const Symbol& field) const {
  std::vector<Places> all;
  bool is_open = false;
  for (std::size_t at = 0; at < draft_.size(); ++at) {
    is_open &= field.loop != no_symbol && format_[field.loop].encloses(draft_[at].symbol);
    if (draft_[at].symbol != field.id) continue;
    if (!std::exchange(is_open, true)) all.emplace_back();
    all.back().push_back(at);
  }
  return all;
}

void Canvas::set(std::size_t at, Wide value) {
  const Symbol& field = format_[draft_[at].symbol];
  draft_[at].value =
      (field.is_string() ? Interval::of_values() : field.range & Interval::of_values())
          .nearest(value);
}

Case Canvas::finish() { return repair(format_, draft_).value_or(std::move(base_)); }

}  // namespace lockstep::gen::adversary
