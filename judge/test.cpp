#include "judge/test.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "gen/recipe/generate.hpp"

namespace lockstep {

Test make_test(const gen::Format& format, const gen::Case& input) {
  std::vector<gen::Value> largest(format.symbols.size());
  for (const auto [symbol, value] : input) {
    largest[symbol] = std::max(largest[symbol], value < 0 ? ~value : value);
  }
  Test test{.text = gen::write(format, input)};
  test.extent.total = static_cast<double>(format.size_of(input));
  for (const gen::Symbol& symbol : format.symbols) {
    if (symbol.is_size) {
      test.extent.sizes.push_back(largest[symbol.id]);
    } else if (symbol.is_field()) {
      test.extent.magnitude = std::max(test.extent.magnitude, largest[symbol.id]);
    }
  }
  return test;
}

Test make_test(const gen::Format& format, const gen::Recipe& recipe, std::uint64_t seed) {
  Test test = make_test(format, gen::generate(format, recipe, seed));
  test.recipe = recipe;
  test.seed = seed;
  return test;
}

Test read_test(const gen::Format* format, std::string text, const std::string& name) {
  Test test;
  if (format != nullptr) {
    test = make_test(*format, gen::read(*format, plain_text(std::move(text)), name));
  } else {
    test.text = std::move(text);
    test.extent = {.sizes = {std::ssize(test.text)},
                   .total = static_cast<double>(test.text.size())};
  }
  test.origin = name;
  return test;
}

bool is_legal(const gen::Format& format, std::string_view text) {
  try {
    gen::read(format, text);
    return true;
  } catch (const IllegalInput&) {
    return false;
  }
}

std::string describe(const gen::Format* format, const Extent& extent) {
  if (format == nullptr) return counted(static_cast<std::int64_t>(extent.total), "byte");
  std::vector<std::string> parts;
  for (const gen::Symbol* size : format->sizes()) {
    parts.push_back(fmt::format("{} {} {}", size->full_name,
                                size->loop == gen::no_symbol ? "=" : "up to",
                                extent.sizes.at(parts.size())));
  }
  if (parts.empty()) return fmt::format("values up to {}", extent.magnitude);
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace lockstep
