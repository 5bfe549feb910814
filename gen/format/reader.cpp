#include "gen/format/reader.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "gen/format/writer.hpp"

namespace lockstep::gen {
namespace {

bool is_space(char c) { return c == ' ' || c == '\t'; }

/// Why `text` is not `canonical`, given that they first differ at `at`.
std::string_view blemish(std::string_view text, std::string_view canonical, std::size_t at) {
  if (at == text.size()) return "the final newline is missing";
  if (text[at] == '\r') return "a carriage return; lines end with LF alone";
  if (text[at] == '\t') return "a tab; tokens are separated by one space";
  if (text[at] == ' ') return "an extra space";
  if (text[at] == '\n' && (at == 0 || text[at - 1] == '\n')) return "an extra blank line";
  if (at == 0 && text.starts_with("\ufeff")) return "a byte-order mark";
  if (!is_plain_ascii(text.substr(at, 1))) return "a character that is not plain ASCII";
  if (canonical.substr(at).starts_with('\n') && (at == 0 || canonical[at - 1] == '\n')) {
    return "the blank line of an empty list is missing";
  }
  return "a number with a plus sign, a leading zero or another number of decimals";
}

}  // namespace

Case read(const Format& format, std::string_view text, std::string_view name) {
  std::string cleaned;
  if (!is_plain_ascii(text)) text = cleaned = plain_text(std::string(text));
  return Reader(format, text, name).run();
}

Case read_strictly(const Format& format, std::string_view text, std::string_view name) {
  Case input = read(format, text, name);
  const std::string canonical = write(format, input);
  if (text == canonical) return input;
  const std::size_t at = std::ranges::mismatch(text, canonical).in1 - text.begin();
  throw IllegalInput(
      located(name, text, at, fmt::format("not canonical: {}", blemish(text, canonical, at))));
}

Reader::Reader(const Format& format, std::string_view text, std::string_view name)
    : state_(format), text_(text), name_(name) {
  // Pages that stay untouched cost nothing, and growing by doubling would cost a copy.
  cells_.reserve(std::min<std::size_t>(text.size() / 2 + 8, max_cells));
}

bool Reader::at_line_end() {
  while (position_ < text_.size() && is_space(text_[position_])) ++position_;
  return position_ == text_.size() || text_[position_] == '\n';
}

Value Reader::tokens_on_line() {
  const std::size_t start = position_;
  Value count = 0;
  for (; !at_line_end(); ++count)
    position_ = std::min(text_.size(), text_.find_first_of(" \t\n", position_));
  position_ = start;
  return count;
}

bool Reader::at_input_end() const {
  return text_.find_first_not_of(" \t\n", position_) == std::string_view::npos;
}

std::string_view Reader::peek() {
  while (at_line_end() && !line_begun_ && position_ < text_.size()) ++position_;
  std::size_t end = position_;
  while (end < text_.size() && !is_space(text_[end]) && text_[end] != '\n') ++end;
  if (end > position_) token_offset_ = position_;
  return text_.substr(position_, end - position_);
}

std::string_view Reader::take(const Symbol& expected) {
  const std::string_view token = peek();
  if (token.empty()) reject_missing(describe(expected));
  if (std::ssize(cells_) > max_cells) {
    reject(fmt::format("the input has more than {}", counted(max_cells, "value")));
  }
  if (!std::exchange(line_begun_, true)) line_offset_ = position_;
  position_ += token.size();
  return token;
}

bool Reader::take_line(const std::vector<std::string>& tokens) {
  peek();
  const std::size_t start = position_;
  line_begun_ = true;
  const bool matches = std::ranges::all_of(tokens, [&](const std::string& expected) {
    const std::string_view token = peek();
    position_ += token.size();
    return token == expected;
  });
  if (matches && at_line_end()) {
    end_line();
    return true;
  }
  position_ = start;
  line_begun_ = false;
  return false;
}

void Reader::end_line() {
  // A line with no tokens, an empty list say, takes a blank line if one is there.
  if (at_line_end()) {
    position_ = std::min(position_ + 1, text_.size());
  } else if (line_begun_) {
    reject(fmt::format("expected the end of the line, found `{}`", shortened(peek())));
  }
  line_begun_ = false;
}

Case Reader::run() {
  format().root->read(*this);
  if (at_input_end()) return Case(std::move(cells_));
  reject(fmt::format("expected the end of the input, found an extra line that starts with `{}`",
                     shortened(peek())));
}

std::string Reader::describe(const Symbol& symbol) const {
  if (symbol.kind != Symbol::Kind::sequence || symbol.type == Expr::Type::text) return symbol.name;
  return fmt::format("{}[{}]", symbol.name, state_.progress(symbol.id).index);
}

std::string Reader::describe_values(const Expr& expr) const {
  std::vector<std::string> parts;
  for (const SymbolId id : expr.symbols()) {
    const Symbol& symbol = format()[id];
    if (symbol.type != Expr::Type::number || symbol.kind == Symbol::Kind::sequence) continue;
    parts.push_back(fmt::format("{} is {}", symbol.name, decimal(state_.value(id), symbol.digits)));
  }
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
}

void Reader::reject_at(std::size_t offset, std::string_view cause) const {
  throw IllegalInput(located(name_, text_, offset, cause));
}

void Reader::reject_missing(std::string_view expected) const {
  reject_at(position_, fmt::format("the {} ends too soon: expected {}",
                                   line_begun_ ? "line" : "input", expected));
}

}  // namespace lockstep::gen
