#include "gen/format/writer.hpp"

#include <fmt/format.h>

namespace lockstep::gen {

std::string write(const Format& format, const Case& input) {
  Writer writer(input);
  // Pages that stay untouched cost nothing, and growing by doubling would cost a copy.
  writer.text().reserve(input.size() * 8);
  format.root->write(writer);
  return std::move(writer.text());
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
