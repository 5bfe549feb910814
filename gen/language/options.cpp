#include <fmt/ranges.h>

#include "base/text.hpp"
#include "gen/language/parser.hpp"

namespace lockstep::gen {

int parse_option_value(Parser& parser, Interval allowed) {
  parser.scanner.expect("=");
  const Expr value = parse_whole_number(parser);
  if (value.op != Expr::Op::constant || !allowed.contains(value.constant)) {
    parser.scanner.reject_at(
        value.offset, fmt::format("expected a number from {} to {}", allowed.low, allowed.high));
  }
  return static_cast<int>(value.constant);
}

std::string parse_option(Parser& parser, const std::vector<std::string>& known) {
  std::string word(parser.scanner.peek_word());
  if (word.empty()) parser.scanner.reject_unexpected("an option");
  if (std::ranges::find(known, word) == known.end()) {
    const std::string near = suggestion(word, known);
    parser.scanner.reject(fmt::format(
        "unknown option `{}`{}", word,
        near.empty() ? fmt::format("; the options here are {}", fmt::join(known, ", ")) : near));
  }
  parser.scanner.accept(word);
  return word;
}

int parse_base_and_close(Parser& parser) {
  int base = 1;
  if (parser.scanner.accept(",")) {
    parse_option(parser, {"base"});
    base = parse_option_value(parser, {0, 1});
  }
  parser.scanner.expect(")");
  return base;
}

}  // namespace lockstep::gen
