#include "cli/report/excerpt.hpp"

#include "base/text.hpp"

namespace lockstep::cli::report {
namespace {

/// An output, seen from one place in it.
class View {
 public:
  View(std::string_view text, std::size_t at) : lines_(split_lines(text)) {
    const std::string_view before = text.substr(0, at);
    line_ = std::ranges::count(before, '\n');
    column_ = before.size() - (before.rfind('\n') + 1);
  }

  std::ptrdiff_t line() const { return line_; }
  bool has(std::ptrdiff_t offset) const {
    return line_ + offset >= 0 && line_ + offset < std::ssize(lines_);
  }

  /// The line so many after this place's. A long line keeps the place in sight.
  std::string show(std::ptrdiff_t offset, std::size_t width) const {
    if (!has(offset)) return "";
    std::string_view line = lines_[line_ + offset];
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (offset != 0 || line.size() <= width) return shortened(line, width);
    const std::size_t first = std::min(line.size(), column_ - std::min(column_, width / 3));
    const std::string_view window = line.substr(first, width - 6);
    return fmt::format("{}{}{}", first > 0 ? "..." : "", shortened(window, width),
                       first + window.size() < line.size() ? "..." : "");
  }

 private:
  std::vector<std::string_view> lines_;
  std::ptrdiff_t line_;
  std::size_t column_;
};

}  // namespace

std::vector<std::string> abbreviated(std::string_view text, std::size_t most_lines,
                                     std::size_t width) {
  const auto lines = split_lines(text);
  const std::size_t head = lines.size() <= most_lines ? lines.size() : most_lines / 3;
  const std::size_t tail = lines.size() <= most_lines ? 0 : most_lines / 4;
  std::vector<std::string> shown;
  for (const std::string_view line : std::span(lines).first(head))
    shown.push_back(shortened(line, width));
  if (head < lines.size())
    shown.push_back(fmt::format("... {} ...", counted(lines.size() - head - tail, "more line")));
  for (const std::string_view line : std::span(lines).last(tail))
    shown.push_back(shortened(line, width));
  return shown;
}

std::string_view own_errors(const Finding& finding) {
  std::string_view errors = finding.judgement.run.errors;
  for (const std::string_view mark : {"================", "Sanitizer", ": runtime error: "}) {
    const std::size_t at = errors.find(mark);
    if (at != std::string_view::npos && finding.judgement.build != Build::plain)
      errors = errors.substr(0, errors.rfind('\n', at) + 1);
  }
  return trimmed(errors).empty() ? "" : errors.substr(0, errors.find_last_not_of(" \n") + 1);
}

std::vector<OutputRow> side_by_side(const Finding& finding, std::size_t context_lines,
                                    std::size_t width) {
  const Difference at = finding.judgement.difference.value_or(Difference{});
  const View expected(finding.expected().value_or(""), at.expected_at);
  const View actual(finding.judgement.run.output, at.actual_at);
  const auto reach = static_cast<std::ptrdiff_t>(context_lines);
  std::vector<OutputRow> rows;
  for (std::ptrdiff_t offset = -reach; offset <= (finding.judgement.difference ? reach : 2 * reach);
       ++offset) {
    if ((!expected.has(offset) && !actual.has(offset)) || expected.line() + offset < 0) continue;
    rows.push_back({static_cast<std::size_t>(expected.line() + offset + 1),
                    expected.show(offset, width), actual.show(offset, width),
                    finding.judgement.difference && offset == 0});
  }
  return rows;
}

}  // namespace lockstep::cli::report
