#include "base/text.hpp"
#include "cli/report/benchmark_text.hpp"
#include "cli/report/excerpt.hpp"
#include "cli/report/facts.hpp"
#include "judge/dialogue.hpp"

namespace lockstep::cli::report {
namespace {

using Table = std::vector<std::vector<std::string>>;

constexpr std::size_t most_input_lines = 30;
constexpr std::size_t most_dialogue_lines = 72;
constexpr std::size_t line_width = 96;
constexpr std::size_t most_unreached_lines = 60;

std::string painted_verdict(const Entry& entry, const Palette& palette) {
  const std::string name = entry.verdict_name();
  if (!entry.has_verdict()) return palette.notable(name);
  return entry.has_failed() ? palette.bad(name) : palette.good(name);
}

/// Such an `ok` must not be taken for "right".
bool is_unchecked(const Entry& entry) {
  const Outcome& outcome = entry.outcome;
  return !entry.worst && entry.has_verdict() && outcome.findings.empty() &&
         outcome.tally.checked == 0 && outcome.tally.unchecked > 0;
}

std::string block(const Facts& facts, const Palette& palette) {
  std::string text;
  for (const Fact& fact : facts) {
    const std::string safe = printable(fact.text);
    std::string label = fact.label;
    for (const std::string_view line : split_lines(safe)) {
      text +=
          fact.label.empty()
              ? fmt::format("  {}\n", line)
              : fmt::format("  {} {}\n",
                            palette.faint(fmt::format("{:<8}", std::exchange(label, ""))), line);
    }
  }
  return text;
}

/// Each row as a line, with the columns aligned.
std::vector<std::string> aligned(const Table& table) {
  std::vector<std::size_t> widths;
  for (const auto& row : table) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::vector<std::string> lines;
  for (const auto& row : table) {
    std::string& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i)
      line += fmt::format("{:<{}}   ", row[i], widths[i]);
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

std::string section(std::string_view title, const std::vector<std::string>& lines,
                    const Palette& palette) {
  std::string text = fmt::format("\n{}\n", palette.strong(title));
  for (const std::string& line : lines) text += fmt::format("  {}\n", line);
  return text;
}

std::string table_text(const Table& table, const Palette& palette) {
  const auto lines = aligned(table);
  return section("  " + lines[0], {lines.begin() + 1, lines.end()}, palette);
}

std::string outputs(const Finding& finding, const Palette& palette) {
  const auto rows = side_by_side(finding, 3, line_width / 2 - 4);
  Table table = {{finding.expected() ? "expected" : "", "actual"}};
  for (const OutputRow& row : rows) table.push_back({row.expected, row.actual});
  const auto lines = aligned(table);
  std::string text = fmt::format("\n  {}\n", palette.strong(lines[0]));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    text += (rows[i].differs ? palette.bad("> " + lines[i + 1]) : "  " + lines[i + 1]) + '\n';
  }
  return text;
}

std::string finding_text(const Report& report, const Entry& entry, const Finding& finding,
                         const Palette& palette) {
  std::string text = block(causes(finding), palette);
  text += section(fmt::format("input ({})", input_caption(entry, finding)),
                  abbreviated(finding.test.text, most_input_lines, line_width), palette);
  if (!finding.test.plain.empty())
    text += section("before encoding",
                    abbreviated(finding.test.plain, most_input_lines, line_width), palette);
  if (const Run& run = finding.judgement.run; run.conversation) {
    text += section("dialogue", abbreviated(dialogue_of(run), most_dialogue_lines, line_width),
                    palette);
  } else if (finding.judgement.verdict == Verdict::wrong_answer) {
    text += outputs(finding, palette);
  }
  if (const std::string_view errors = own_errors(finding); !errors.empty())
    text +=
        section("standard error", abbreviated(errors, most_input_lines, 2 * line_width), palette);
  return text + '\n' + block(whereabouts(report, entry, finding), palette);
}

std::string worst_text(const Report& report, const Entry& entry, const Palette& palette) {
  const WorstCase& worst = *entry.worst;
  const std::string unit = worst.counts_blocks ? "blocks" : "microseconds";
  Table table = {{"size", unit + ", worst", unit + ", uniform", "ratio"}};
  for (const auto [scale, cost, usual] : worst.growth) {
    table.push_back({std::to_string(scale), rounded(cost), rounded(usual),
                     fmt::format("{:.1f}", cost / std::max(1.0, usual))});
  }
  return block(worst_case(report, entry), palette) +
         (worst.growth.empty() ? "" : table_text(table, palette));
}

std::string unreached_text(const std::vector<SourceLine>& unreached, const Palette& palette) {
  if (unreached.empty()) return block({{"lines", "every line was reached"}}, palette);
  std::string lines;
  for (const SourceLine& line : unreached)
    lines += fmt::format("{}:{}: {}\n", line.file, line.number, line.text);
  return section("lines that no input reached",
                 abbreviated(lines, most_unreached_lines, 2 * line_width), palette);
}

std::string suite_text(const SuiteSummary& suite, const Palette& palette) {
  constexpr std::array marks = {".", "WA", "RE", "RE", "TL", "ML", "OL"};
  Table table = {{"test", "sizes"}};
  Facts facts;
  for (const std::string& program : suite.programs) {
    table[0].push_back(std::to_string(facts.size() + 1));
    facts.push_back({table[0].back(), program});
  }
  if (!facts.empty())
    facts.push_back(
        {"marks",
         ". passes, WA wrong answer, RE runtime error, TL, ML, OL time, memory, output limit"});
  for (const auto& test : suite.tests) {
    table.push_back({test.name, test.sizes});
    for (const Verdict verdict : test.verdicts)
      table.back().emplace_back(marks.at(static_cast<std::size_t>(verdict)));
  }
  std::string text = table_text(table, palette).substr(1) + '\n' + block(facts, palette) +
                     (facts.empty() ? "" : "\n");
  if (suite.hardening) text += printable(hardening_text(*suite.hardening)) + '\n';
  for (const std::string& warning : suite.warnings)
    text += fmt::format("{} {}\n", palette.notable("warning:"), printable(warning));
  for (const std::string& program : suite.survivors) {
    text += fmt::format("{} {} passes every test\n", palette.bad("survivor:"), printable(program));
  }
  return text + fmt::format("wrote {} to {}\n", counted(std::ssize(suite.tests), "test"),
                            printable(suite.folder.string()));
}

std::string painted_status(Check::Status status, const Palette& palette) {
  const std::string name = fmt::format("{:<9}", name_of(status));
  if (status == Check::Status::ok) return palette.good(name);
  return status == Check::Status::failed ? palette.bad(name) : palette.notable(name);
}

std::string verification_text(const Verification& result, const Palette& palette) {
  std::size_t width = 0;
  for (const Check& check : result.checks) width = std::max(width, printable(check.name).size());
  std::string text = palette.strong(fmt::format("{}: {}", printable(result.suite),
                                                counted(result.tests, "test"))) +
                     '\n';
  std::optional<Check::Section> latest;
  for (const Check& check : result.checks) {
    if (std::exchange(latest, check.section) != check.section)
      text += fmt::format("\n{}\n", palette.strong(name_of(check.section)));
    const std::string detail = printable(check.detail);
    std::string start = fmt::format("{}  {:<{}}", painted_status(check.status, palette),
                                    printable(check.name), width);
    for (const std::string_view line : split_lines(detail))
      text += fmt::format("  {}  {}\n", std::exchange(start, std::string(width + 11, ' ')), line);
  }
  for (const Survivor& survivor : result.survivors) {
    text += fmt::format("\n{}  {}\n", palette.bad("survivor"),
                        palette.strong(printable(headline(survivor)))) +
            block(survivor_facts(survivor), palette);
  }
  return text;
}

}  // namespace

std::string as_text(const Report& report, const Entry& entry, const Palette& palette) {
  const Outcome& outcome = entry.outcome;
  std::string text =
      fmt::format("{}  {}{}\n", painted_verdict(entry, palette),
                  palette.strong(printable(outcome.program.name())),
                  is_unchecked(entry) ? palette.notable("  (no answer was checked)") : "");
  if (!entry.has_verdict()) text += block({{"", entry.why_no_verdict()}}, palette);
  if (entry.gate) text += block(gate_facts(*entry.gate), palette);
  if (entry.worst) text += worst_text(report, entry, palette);
  if (outcome.findings.empty()) {
    if (!entry.worst) text += block(coverage(report, entry), palette);
  } else if (entry.worst && outcome.verdict() == Verdict::time_limit &&
             !outcome.findings[0].judgement.run.was_idle) {
    text += '\n' + block({{"rerun", entry.rerun(outcome.findings[0])}}, palette);
  } else {
    text += (entry.worst ? "\n" : "") + finding_text(report, entry, outcome.findings[0], palette);
  }
  if (entry.is_replay && outcome.tally.cases > 1 && !outcome.findings.empty()) {
    Table table;
    for (const Finding& finding : outcome.findings) {
      table.push_back(
          {std::string(name_of(finding.judgement.verdict)), printable(finding.saved.string())});
    }
    text +=
        section(fmt::format("{} of {} failed", table.size(), counted(outcome.tally.cases, "input")),
                aligned(table), palette);
  }
  return outcome.unreached ? text + unreached_text(*outcome.unreached, palette) : text;
}

std::string closing_text(const Report& report, const Palette& palette) {
  if (report.suite) return suite_text(*report.suite, palette);
  if (report.verification) return verification_text(*report.verification, palette);
  if (report.benchmark)
    return table_text(benchmark_table(*report.benchmark), palette) + '\n' +
           block(benchmark_notes(*report.benchmark), palette);
  Table table = {{"program", "verdict", "cases", "search", "counterexample"}};
  for (const Entry& entry : report.entries) {
    const Outcome& outcome = entry.outcome;
    table.push_back({printable(outcome.program.name()), entry.verdict_name(),
                     std::to_string(outcome.tally.cases), seconds(outcome.search_time),
                     is_unchecked(entry)        ? "no answer was checked"
                     : outcome.findings.empty() ? ""
                                                : input_caption(entry, outcome.findings[0])});
  }
  return (report.entries.size() > 1 ? table_text(table, palette) : "") +
         (report.was_interrupted ? "\n" + palette.notable("interrupted") + " before the end\n"
                                 : "");
}

}  // namespace lockstep::cli::report
