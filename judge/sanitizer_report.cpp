#include "judge/sanitizer_report.hpp"

#include <charconv>

#include "base/text.hpp"

namespace lockstep {
namespace {

/// What follows the first `marker` in `text`, to the end of its line.
std::optional<std::string_view> after(std::string_view text, std::string_view marker) {
  const std::size_t at = text.find(marker);
  if (at == std::string_view::npos) return std::nullopt;
  text.remove_prefix(at + marker.size());
  return text.substr(0, text.find('\n'));
}

std::string_view before(std::string_view text, std::string_view marker) {
  return text.substr(0, text.find(marker));
}

}  // namespace

std::optional<std::string> sanitizer_summary(std::string_view errors) {
  if (const auto undefined = after(errors, ": runtime error: ")) return shortened(*undefined, 200);
  const auto line = after(errors, "ERROR: AddressSanitizer: ");
  if (!line) return std::nullopt;
  const std::string kind(before(before(*line, " on "), ":"));
  if (kind.starts_with("out of memory")) return std::nullopt;
  if (const auto claim = after(errors, ": Assertion "))
    return "assertion " + shortened(*claim, 200);
  if (const auto thrown = after(errors, "terminate called after throwing an instance of ")) {
    return "uncaught " + shortened(*thrown, 200);
  }
  if (kind == "SEGV") return "access to an invalid address";
  std::string summary = kind;
  if (const auto size = after(errors, "READ of size "))
    summary += fmt::format(": a read of {} bytes", before(*size, " "));
  if (const auto size = after(errors, "WRITE of size "))
    summary += fmt::format(": a write of {} bytes", before(*size, " "));
  if (const auto place = after(errors, " is located "); place && !place->starts_with("in stack")) {
    summary += fmt::format(", {}", before(before(*place, " defined in"), " [0x"));
  }
  return shortened(summary, 200);
}

std::optional<SourceLine> sanitizer_line(const Program& program, std::string_view errors) {
  const fs::path binary = program.subject(Build::sanitized)->launch().command[0];
  std::vector<std::uint64_t> addresses;
  // A frame reads "#1 0x55d0  (/path/of/module+0x1f2e)".
  for (const std::string_view line : split_lines(errors)) {
    if (trimmed(line).starts_with("#0 ") && !addresses.empty()) break;
    if (const auto offset = after(line, binary.filename().string() + "+0x");
        offset && trimmed(line).starts_with('#')) {
      std::from_chars(offset->begin(), offset->end(), addresses.emplace_back(), 16);
    }
  }
  return own_line(program.source(), binary, addresses);
}

}  // namespace lockstep
