#include "gen/format/writer.hpp"

#include <fmt/format.h>

#include "gen/format/pool.hpp"

namespace lockstep::gen {

std::string write(const Format& format, const Case& input) {
  Writer writer(input);
  // Pages that stay untouched cost nothing, and growing by doubling would cost a copy.
  writer.text().reserve(input.size() * 8);
  format.root->write(writer);
  return std::move(writer.text());
}

std::string Writer::earlier_word(Value key) {
  const auto word_at = [&](std::size_t start) {
    return std::string_view(text_).substr(start, text_.find_first_of(" \n", start) - start);
  };
  while (indexed_ < text_.size()) {
    const std::string_view word = word_at(indexed_);
    const Wide code = token_code(word);
    if (is_word_code(code)) words_.try_emplace(key_of(code), indexed_);
    indexed_ += word.size() + 1;
  }
  const auto found = words_.find(key);
  return found == words_.end() ? std::to_string(key) : std::string(word_at(found->second));
}

std::string decimal(Wide value, int digits) {
  const auto bits = static_cast<UnsignedWide>(value);
  const std::string padded = fmt::format("{:0{}}", value < 0 ? -bits : bits, digits + 1);
  const std::string_view all = padded;
  const std::size_t point = all.size() - digits;
  return fmt::format("{}{}{}{}", value < 0 ? "-" : "", all.substr(0, point), digits > 0 ? "." : "",
                     all.substr(point));
}

}  // namespace lockstep::gen
