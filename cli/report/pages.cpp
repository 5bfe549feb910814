// The HTML page and the JUnit file. Their templates escape every value.
#include <cmath>
#include <mustache.hpp>

#include "base/text.hpp"
#include "cli/report/benchmark_plot.hpp"
#include "cli/report/benchmark_text.hpp"
#include "cli/report/excerpt.hpp"
#include "cli/report/facts.hpp"
#include "judge/dialogue.hpp"

namespace lockstep::cli::report {
namespace {

using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;
using List = kainjow::mustache::list;

constexpr auto templates = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "pages.inc"
});

std::string render(std::string_view name, const Data& data) {
  kainjow::mustache::mustache page(std::string(
      std::ranges::find(templates, name, &decltype(templates)::value_type::first)->second));
  page.set_custom_escape(
      [](const std::string& text) { return kainjow::mustache::html_escape(printable(text)); });
  return page.render(data);
}

template <class Range, class Convert>
List list_of(const Range& range, Convert convert) {
  List list;
  for (const auto& element : range) list.emplace_back(convert(element));
  return list;
}

List list_of(const Facts& facts) {
  return list_of(
      facts, [](const Fact& fact) { return Object{{"label", fact.label}, {"text", fact.text}}; });
}

/// A section that has a heading, and so must be left out if it has no rows.
Data rows(const List& list) { return list.empty() ? Data(false) : Data(Object{{"rows", list}}); }

std::string excerpt(std::string_view text) {
  return fmt::to_string(fmt::join(abbreviated(text, 120, 400), "\n"));
}

Data excerpt_if_any(std::string_view text) {
  return text.empty() ? Data(false) : Data(Object{{"text", excerpt(text)}});
}

Object verdict_data(Verdict verdict) {
  return {{"verdict", std::string(name_of(verdict))},
          {"tone", verdict == Verdict::ok ? "good" : "bad"}};
}

Data finding_data(const Report& report, const Entry& entry, const Finding& finding) {
  const auto row = [](const OutputRow& line) {
    return Object{{"number", std::to_string(line.number)},
                  {"expected", line.expected},
                  {"actual", line.actual},
                  {"differs", line.differs}};
  };
  const auto step = [&](const ShrinkStep& gain) {
    return Object{
        {"pass", gain.pass},
        {"size", fmt::format("{:.0f}", gain.size)},
        {"bytes", std::to_string(gain.bytes)},
        {"tries", std::to_string(gain.tries)},
        {"percent", fmt::format("{:.0f}", 100 * std::log1p(gain.size) /
                                              std::log1p(std::max(1.0, finding.original.total)))}};
  };
  const Run& run = finding.judgement.run;
  const bool shows_outputs =
      finding.judgement.verdict == Verdict::wrong_answer && !run.conversation;
  return Object{
      {"causes", list_of(causes(finding))},
      {"caption", input_caption(entry, finding)},
      {"input", excerpt(finding.test.text)},
      {"plain", excerpt_if_any(finding.test.plain)},
      {"dialogue", excerpt_if_any(run.conversation ? dialogue_of(run) : "")},
      {"outputs", shows_outputs ? rows(list_of(side_by_side(finding, 12, 160), row)) : false},
      {"errors", excerpt_if_any(own_errors(finding))},
      {"steps", rows(list_of(finding.steps, step))},
      {"whereabouts", list_of(whereabouts(report, entry, finding))}};
}

/// Both curves on logarithmic axes, in the template's box of 440 by 200.
Data growth_data(const WorstCase& worst) {
  const auto& growth = worst.growth;
  if (growth.size() < 2) return false;
  double least = growth[0].uniform;
  double most = 0;
  for (const auto [scale, cost, usual] : growth) {
    least = std::max(1.0, std::min({least, cost, usual}));
    most = std::max({most, cost, usual, 2 * least});
  }
  const auto place = [](double value, double low, double high, double length) {
    return length * std::log(std::max(value, low) / low) / std::log(high / low);
  };
  const auto point = [&](const GrowthPoint& at) {
    return Object{
        {"x", fmt::format("{:.1f}", place(at.scale, growth[0].scale, growth.back().scale, 440))},
        {"worst_y", fmt::format("{:.1f}", 200 - place(at.worst, least, most, 200))},
        {"uniform_y", fmt::format("{:.1f}", 200 - place(at.uniform, least, most, 200))},
        {"size", std::to_string(at.scale)},
        {"worst_cost", rounded(at.worst)},
        {"uniform_cost", rounded(at.uniform)}};
  };
  return Object{{"unit", worst.counts_blocks ? "executed blocks" : "CPU microseconds"},
                {"points", list_of(growth, point)}};
}

Data entry_data(const Report& report, const Entry& entry) {
  const Outcome& outcome = entry.outcome;
  const auto line = [&](const SourceLine& source) {
    const std::string file = source.file == outcome.program.source().path ? "" : source.file + ':';
    return Object{{"number", file + std::to_string(source.number)}, {"text", source.text}};
  };
  Object data = verdict_data(outcome.verdict());
  if (!entry.has_verdict())
    data = Object{{"verdict", entry.verdict_name()},
                  {"tone", "bad"},
                  {"doubt", Object{{"text", entry.why_no_verdict()}}}};
  if (entry.has_regressed()) data = Object{{"verdict", entry.verdict_name()}, {"tone", "bad"}};
  data["program"] = outcome.program.name();
  data["problem"] = entry.problem.empty() ? "lockstep" : entry.problem;
  data["seconds"] = fmt::format("{:.3f}", outcome.search_time.count());
  data["failed"] = entry.has_failed();
  data["summary"] = outcome.findings.empty() ? "" : outcome.findings[0].judgement.detail;
  const Facts gate = entry.gate ? gate_facts(*entry.gate) : Facts{};
  if (outcome.findings.empty() && entry.has_regressed()) data["summary"] = gate.back().text;
  data["gate"] = rows(list_of(gate));
  data["as_text"] = as_text(report, entry, Palette());
  data["findings"] = list_of(outcome.findings, [&](const Finding& finding) {
    return finding_data(report, entry, finding);
  });
  data["facts"] = list_of(entry.worst ? worst_case(report, entry) : coverage(report, entry));
  data["growth"] = entry.worst ? growth_data(*entry.worst) : false;
  data["unreached"] = outcome.unreached ? rows(list_of(*outcome.unreached, line)) : false;
  return data;
}

Data suite_data(const SuiteSummary& suite) {
  const auto text = [](const std::string& words) { return Object{{"text", words}}; };
  const auto program = [&](const std::string& name) {
    return Object{{"program", name}, {"survived", std::ranges::count(suite.survivors, name) > 0}};
  };
  const auto test = [](const SuiteSummary::Row& row) {
    return Object{{"name", row.name},
                  {"sizes", row.sizes},
                  {"verdicts", list_of(row.verdicts, verdict_data)}};
  };
  return Object{
      {"folder", suite.folder.string()},
      {"count", counted(std::ssize(suite.tests), "test")},
      {"solutions", list_of(suite.programs, program)},
      {"hardening", excerpt_if_any(suite.hardening ? hardening_text(*suite.hardening) : "")},
      {"warnings", list_of(suite.warnings, text)},
      {"tests", list_of(suite.tests, test)}};
}

Data verification_data(const Verification& result) {
  const auto check = [](const Check& row) {
    return Object{{"section", std::string(name_of(row.section))},
                  {"name", row.name},
                  {"status", std::string(name_of(row.status))},
                  {"tone", row.has_failed()                  ? "bad"
                           : row.status == Check::Status::ok ? "good"
                                                             : "calm"},
                  {"failed", row.has_failed()},
                  {"skipped", row.status == Check::Status::unchecked},
                  {"detail", row.detail}};
  };
  const auto survivor = [](const Survivor& each) {
    return Object{{"name", headline(each)}, {"facts", list_of(survivor_facts(each))}};
  };
  return Object{{"folder", result.suite},
                {"count", counted(result.tests, "test")},
                {"checks", list_of(result.checks, check)},
                {"survivors", list_of(result.survivors, survivor)}};
}

/// How many test cases the JUnit file has, and how many of them fail.
std::pair<std::size_t, std::size_t> score(const Report& report) {
  if (report.suite) return {report.suite->programs.size(), report.suite->survivors.size()};
  if (const auto& result = report.verification) {
    return {result->checks.size() + result->survivors.size(),
            std::ranges::count_if(result->checks, &Check::has_failed) + result->survivors.size()};
  }
  return {report.entries.size(), std::ranges::count_if(report.entries, &Entry::has_failed)};
}

Data report_data(const Report& report) {
  const auto errors =
      !report.error.empty() + std::ranges::count(report.entries, false, &Entry::has_verdict);
  const auto [total, failures] = score(report);
  return Object{
      {"command", report.command},
      {"seed", std::to_string(report.seed)},
      {"error", report.error.empty() ? Data(false) : Data(Object{{"text", report.error}})},
      {"errors", std::to_string(errors)},
      {"total", std::to_string(!report.error.empty() + total)},
      {"failures", std::to_string(failures)},
      {"verification", report.verification ? verification_data(*report.verification) : false},
      {"entries",
       list_of(report.entries, [&](const Entry& entry) { return entry_data(report, entry); })},
      {"benchmark", report.benchmark ? benchmark_plot(*report.benchmark) : false},
      {"suite", report.suite ? suite_data(*report.suite) : false}};
}

}  // namespace

std::string as_html(const Report& report) { return render("report.html", report_data(report)); }
std::string as_junit(const Report& report) { return render("junit.xml", report_data(report)); }

bool is_our_report(std::string_view start) {
  return start.find("\n<title>lockstep ") != std::string_view::npos ||
         start.find("\n  <testsuite name=\"lockstep ") != std::string_view::npos;
}

}  // namespace lockstep::cli::report
