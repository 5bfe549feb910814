#include "judge/sanitizer_report.hpp"

#include <fmt/format.h>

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

std::optional<std::string> sanitizer_summary(const Run& run) {
  const std::string_view errors = run.errors;
  if (run.succeeded()) return std::nullopt;
  if (const auto undefined = after(errors, ": runtime error: ")) return shortened(*undefined, 200);
  if (run.says("ERROR: LeakSanitizer: "))
    return fmt::format(
        "memory leak: {}",
        after(errors, "SUMMARY: AddressSanitizer: ").value_or("memory was never freed"));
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

std::string Diagnosis::text() const {
  return line ? fmt::format("{}\n  at {}:{}: {}", summary, line->file, line->number,
                            shortened(line->text, 100))
              : summary;
}

std::optional<Diagnosis> diagnose(const Program& program, const Run& run) {
  const auto summary = sanitizer_summary(run);
  if (!summary) return std::nullopt;
  const fs::path binary = program.runner(Build::sanitized)->launch().command[0];
  std::vector<std::uint64_t> addresses;
  // A frame reads "#1 0x55d0  (/path/of/module+0x1f2e)".
  for (const std::string_view line : split_lines(run.errors)) {
    if (trimmed(line).starts_with("#0 ") && !addresses.empty()) break;
    if (const auto offset = after(line, binary.filename().string() + "+0x");
        offset && trimmed(line).starts_with('#')) {
      std::from_chars(offset->begin(), offset->end(), addresses.emplace_back(), 16);
    }
  }
  return Diagnosis{*summary, own_line(program.source(), binary, addresses)};
}

}  // namespace lockstep
