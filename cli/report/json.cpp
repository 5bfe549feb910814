#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/report/benchmark_json.hpp"
#include "cli/report/excerpt.hpp"
#include "cli/report/report.hpp"
#include "judge/dialogue.hpp"

namespace lockstep::cli::report {
namespace {

using Json = nlohmann::ordered_json;

constexpr int json_version = 1;
constexpr std::size_t most_json_lines = 1000;

std::string dump(const Json& json) {
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

Json sizes_of(const Entry& entry, const std::optional<Extent>& extent) {
  if (!extent) return nullptr;
  if (entry.outcome.operations) return {{"operations", extent->sizes[0]}};
  if (extent->is_in_bytes) return {{"bytes", extent->sizes[0]}};
  Json sizes = Json::object();
  auto value = extent->sizes.begin();
  for (const gen::Symbol* size : entry.format->sizes()) sizes[size->full_name] = *value++;
  return sizes;
}

Json json_of(const SourceLine& line) {
  return {{"file", line.file}, {"line", line.number}, {"text", line.text}};
}

Json json_of(const Entry& entry, const Finding& finding) {
  Json json = {{"verdict", name_of(finding.judgement.verdict)},
               {"input", finding.saved.string()},
               {"detail", printable(finding.judgement.detail)},
               {"build", finding.judgement.build == Build::plain ? "plain" : "sanitized"},
               {"origin", finding.test.origin},
               {"sizes", sizes_of(entry, finding.test.extent)},
               {"original_sizes", sizes_of(entry, finding.original)},
               {"minimal", finding.is_minimal},
               {"runs", finding.runs},
               {"reproduced", finding.failures},
               {"notes", finding.notes},
               {"rerun", entry.rerun(finding)}};
  if (!finding.test.plain.empty())
    json["plain"] = fs::path(finding.saved).replace_extension(plain_extension).string();
  if (const Run& run = finding.judgement.run; run.conversation)
    json["dialogue"] = abbreviated(dialogue_of(run), most_json_lines, most_json_lines);
  if (const std::string_view errors = own_errors(finding); !errors.empty())
    json["stderr"] = printable(errors);
  if (!finding.regression_test.empty()) json["regression_test"] = finding.regression_test;
  if (finding.line) json["source"] = json_of(*finding.line);
  return json;
}

Json json_of(const Entry& entry, const WorstCase& worst) {
  Json json = {{"seconds", worst.run.cpu.count()},
               {"was_stopped", worst.run.end == Run::End::out_of_time},
               {"uniform_seconds", worst.uniform_run.cpu.count()},
               {"cost_unit", worst.counts_blocks ? "blocks" : "microseconds"},
               {"growth", Json::array()}};
  if (worst.test.recipe) {
    json["recipe"] = fs::path(entry.worst_input).replace_extension(".toml").string();
    json["description"] = gen::describe(*entry.format, *worst.test.recipe);
  }
  for (const auto [scale, cost, usual] : worst.growth)
    json["growth"].push_back({{"size", scale}, {"worst", cost}, {"uniform", usual}});
  if (const auto exponent = fitted_exponent(worst.growth, &GrowthPoint::worst))
    json["exponent"] = *exponent;
  if (worst.hottest_line) json["hottest"] = json_of(*worst.hottest_line);
  return json;
}

Json json_of(const Entry& entry) {
  const Outcome& outcome = entry.outcome;
  const Tally& tally = outcome.tally;
  Json json = {{"program", outcome.program.name()},
               {"verdict", entry.verdict_name()},
               {"cases", tally.cases},
               {"unchecked", tally.unchecked},
               {"sanitized", tally.sanitized},
               {"search_seconds", outcome.search_time.count()},
               {"stages", Json::object()},
               {"largest_checked", sizes_of(entry, tally.largest_checked)},
               {"slowest_seconds", tally.slowest.count()},
               {"peak_bytes", tally.peak_bytes},
               {"stack_bytes", tally.stack_bytes},
               {"findings", Json::array()}};
  if (!entry.has_verdict()) json["cause"] = entry.why_no_verdict();
  for (const auto& [stage, cases] : tally.by_stage) json["stages"][stage] = cases;
  for (const Finding& finding : outcome.findings)
    json["findings"].push_back(json_of(entry, finding));
  if (entry.worst) {
    json["worst_input"] = entry.worst_input.string();
    json["worst"] = json_of(entry, *entry.worst);
  }
  if (entry.gate) json["gate"] = gate_json(*entry.gate);
  if (outcome.operations) json["operations"] = *outcome.operations;
  if (!entry.corpus.empty()) json["corpus"] = entry.corpus.string();
  if (outcome.unreached) {
    json["unreached"] = Json::array();
    for (const SourceLine& line : *outcome.unreached) json["unreached"].push_back(json_of(line));
  }
  return json;
}

Json json_of(const Hardening& mutants) {
  return {{"solution", mutants.solution},
          {"total", mutants.mutants},
          {"rejected", mutants.rejected},
          {"undecided", mutants.undecided},
          {"added_tests", mutants.added_tests}};
}

Json json_of(const Verification& result) {
  Json json = {{"tests", result.tests},
               {"sound", result.is_sound()},
               {"checks", Json::array()},
               {"survivors", Json::array()}};
  for (const Check& check : result.checks) {
    json["checks"].push_back({{"section", name_of(check.section)},
                              {"name", check.name},
                              {"status", name_of(check.status)},
                              {"detail", printable(check.detail)}});
  }
  for (const Survivor& survivor : result.survivors) {
    Json& entry = json["survivors"].emplace_back(Json{{"program", survivor.program},
                                                      {"verdict", name_of(survivor.verdict)},
                                                      {"input", survivor.saved.string()}});
    if (const auto& diff = survivor.diff)
      entry["diff"] = {{"line", diff->line}, {"before", diff->before}, {"after", diff->after}};
  }
  if (result.mutants) json["mutants"] = json_of(*result.mutants);
  if (result.suggested_limit) json["suggested_time_limit"] = result.suggested_limit->count();
  return json;
}

Json json_of(const SuiteSummary& suite) {
  Json json = {{"folder", suite.folder.string()},
               {"survivors", suite.survivors},
               {"warnings", suite.warnings},
               {"tests", Json::array()}};
  if (suite.hardening) json["mutants"] = json_of(*suite.hardening);
  for (const auto& test : suite.tests) {
    Json verdicts = Json::object();
    for (std::size_t i = 0; i < suite.programs.size(); ++i)
      verdicts[suite.programs[i]] = name_of(test.verdicts[i]);
    json["tests"].push_back({{"name", test.name}, {"verdicts", verdicts}});
  }
  return json;
}

}  // namespace

std::string as_json(const Report& report) {
  Json json = {{"version", json_version},
               {"seed", report.seed},
               {"interrupted", report.was_interrupted},
               {"programs", Json::array()}};
  for (const Entry& entry : report.entries) json["programs"].push_back(json_of(entry));
  if (!report.entries.empty() && report.entries[0].worst)
    json["worst_input"] = report.entries[0].worst_input.string();
  if (report.suite) json["suite"] = json_of(*report.suite);
  if (report.verification) json.update(json_of(*report.verification));
  if (report.benchmark) json["benchmark"] = benchmark_json(*report.benchmark);
  return dump(json);
}

std::string error_as_json(const std::string& message) {
  return dump({{"version", json_version}, {"error", message}});
}

}  // namespace lockstep::cli::report
