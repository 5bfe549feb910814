#include "gen/format/format.hpp"

#include "base/text.hpp"

namespace lockstep::gen {

std::vector<const Symbol*> Format::sizes() const { return select(&Symbol::is_size); }

std::vector<const Symbol*> Format::tags() const { return select(&Symbol::is_tag); }

bool Format::scales_with_size(const Symbol& symbol) const {
  return std::ranges::any_of(symbol.bounded_by, [&](SymbolId id) {
    return symbols[id].is_size || symbols[id].kind == Symbol::Kind::counter;
  });
}

Wide Format::size_of(const Case& input) const {
  Wide size = 0;
  for (const Cell& cell : input) {
    if (symbols[cell.symbol].is_size) size += std::max<Value>(0, cell.value);
  }
  return size;
}

std::size_t Format::end_of(std::span<const Cell> input, std::size_t at) const {
  const Symbol& opener = symbols[input[at].symbol];
  do {
    ++at;
  } while (at < input.size() && input[at].symbol != opener.id && opener.encloses(input[at].symbol));
  return at;
}

std::string Format::message_at(std::size_t offset, std::string_view cause) const {
  return located(name, text, offset, cause);
}

}  // namespace lockstep::gen
