#include "judge/test_case.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"

namespace lockstep {

TestCase make_case(const gen::Format& format, const gen::Case& cells) {
  const auto distance = [](gen::Value value) { return value < 0 ? ~value : value; };
  std::vector<gen::Value> farthest(format.symbols.size());
  for (const auto [symbol, value] : cells) {
    if (distance(value) >= distance(farthest[symbol])) farthest[symbol] = value;
  }
  TestCase test{.text = gen::write(format, cells)};
  Extent& extent = test.extent;
  extent.total = static_cast<double>(format.size_of(cells));
  for (const gen::Symbol& symbol : format.symbols) {
    const gen::Value value = farthest[symbol.id];
    if (symbol.is_size) {
      extent.sizes.push_back(distance(value));
    } else if (symbol.is_field() && !symbol.holds_ranks() &&
               distance(value) >= distance(extent.extreme.value)) {
      extent.extreme = {symbol.id, value};
    }
  }
  return test;
}

TestCase read_case(const gen::Format* format, std::string text, const std::string& name) {
  TestCase test;
  if (format != nullptr) {
    test = make_case(*format, gen::read(*format, plain_text(std::move(text)), name));
  } else {
    test.text = plain_text(std::move(text));
    test.extent = {.sizes = {std::ssize(test.text)},
                   .total = static_cast<double>(test.text.size()),
                   .is_in_bytes = true};
  }
  test.origin = name;
  return test;
}

std::string describe(const gen::Format* format, const Extent& extent) {
  if (format == nullptr || extent.is_in_bytes)
    return counted(static_cast<std::int64_t>(extent.total), "byte");
  std::vector<std::string> parts;
  const auto add = [&](const gen::Symbol& field, gen::Value value) {
    parts.push_back(fmt::format("{} {} {}", field.full_name,
                                field.loop == gen::no_symbol ? "=" : "up to",
                                gen::decimal(value, field.digits)));
  };
  for (const gen::Symbol* size : format->sizes()) add(*size, extent.sizes.at(parts.size()));
  if (parts.empty() && extent.extreme.symbol != gen::no_symbol)
    add((*format)[extent.extreme.symbol], extent.extreme.value);
  return parts.empty() ? "the one size" : fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace lockstep
