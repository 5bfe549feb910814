#include "cli/report/facts.hpp"

#include "base/text.hpp"
#include "cli/report/excerpt.hpp"

namespace lockstep::cli::report {
namespace {

constexpr std::size_t common_stack_bytes = 8 * mebibyte;

std::string with_commas(std::uint64_t number) {
  const std::string phrase = counted(number, "case");
  return phrase.substr(0, phrase.find(' '));
}

std::string checked_up_to(const Entry& entry) {
  const Tally& tally = entry.outcome.tally;
  if (!tally.largest_checked && tally.checked + tally.unchecked == 0)
    return "none was checked: the search measures cost alone";

  if (!tally.largest_checked && tally.checked > 0)
    return counted(tally.checked, "case") + " checked";
  if (!tally.largest_checked && !entry.has_verdict()) return "none was checked";
  if (!tally.largest_checked)
    return "none was checked, so only crashes and limits could show; give --ref or --trusted";
  std::string text = "checked up to " + entry.describe(*tally.largest_checked);
  if (tally.largest_by_reference &&
      tally.largest_by_reference->total < tally.largest_checked->total) {
    text +=
        fmt::format(" (by the reference up to {})", entry.describe(*tally.largest_by_reference));
  }
  if (tally.unchecked > 0) {
    text += fmt::format("\n{} unchecked", counted(tally.unchecked, "case"));
    if (tally.largest->total > tally.largest_checked->total)
      text += ", up to " + entry.describe(*tally.largest);
    if (entry.outcome.findings.empty())
      text += "; another fast program, as --trusted, would check them";
  }
  return text;
}

void add_stack_note(std::size_t stack_bytes, Facts& facts) {
  if (stack_bytes <= common_stack_bytes) return;
  facts.push_back(
      {"note",
       fmt::format("it needs {} of stack, and some judges allow only 8 MiB; try --stack-limit 8MiB",
                   mebibytes(stack_bytes))});
}

}  // namespace

std::string rounded(double number) {
  for (const auto& [unit, size] : {std::pair{" G", 1e9}, {" M", 1e6}, {" k", 1e3}}) {
    if (number >= 0.9995 * size) return fmt::format("{:.3g}{}", number / size, unit);
  }
  return fmt::format("{:.3g}", number);
}

std::string mebibytes(std::size_t bytes) {
  return fmt::format("{} MiB", (bytes + mebibyte - 1) / mebibyte);
}

std::string seconds(Seconds time) {
  return time.count() < 0.0995 ? fmt::format("{:.0f} ms", std::max(1.0, 1000 * time.count()))
                               : fmt::format("{:.{}f} s", time.count(), time.count() < 10 ? 2 : 0);
}

Facts causes(const Finding& finding) {
  Facts facts = {{"", finding.judgement.detail}};
  for (const std::string& note : finding.notes) facts.push_back({"", note});
  if (finding.line)
    facts.push_back({"", fmt::format("at {}:{}: {}", finding.line->file, finding.line->number,
                                     shortened(finding.line->text, 100))});
  if (finding.is_flaky()) {
    facts.push_back({"", fmt::format("it does not always fail: {} of {} runs on this input did",
                                     finding.failures, finding.runs)});
  }
  return facts;
}

std::string input_caption(const Entry& entry, const Finding& finding) {
  return entry.describe(finding.test.extent) + (finding.is_minimal ? "; minimal" : "");
}

Facts whereabouts(const Report& report, const Entry& entry, const Finding& finding) {
  Facts facts;
  if (!entry.is_replay) {
    facts.push_back({"found", fmt::format("by {}, after {} and {} (seed {})", finding.test.origin,
                                          counted(entry.outcome.tally.cases, "case"),
                                          seconds(entry.outcome.search_time), report.seed)});
  }
  if (finding.original.total > finding.test.extent.total) {
    facts.push_back({"shrunk", "from " + entry.describe(finding.original)});
  }
  if (!finding.regression_test.empty()) facts.push_back({"test", finding.regression_test});
  if (finding.saved.empty()) return facts;
  facts.push_back({finding.saved == finding.test.origin ? "input" : "saved", finding.saved});
  facts.push_back({"rerun", entry.rerun(finding)});
  return facts;
}

Facts coverage(const Report& report, const Entry& entry) {
  const Tally& tally = entry.outcome.tally;
  const bool is_seeded = !entry.is_replay;
  Facts facts = {{"ran", fmt::format("{} in {}{}{}", counted(tally.cases, "case"),
                                     seconds(entry.outcome.search_time),
                                     tally.sanitized > 0 ? fmt::format(", {} also sanitized",
                                                                       with_commas(tally.sanitized))
                                                         : "",
                                     is_seeded ? fmt::format(" (seed {})", report.seed) : "")}};
  std::vector<std::string> stages;
  stages.reserve(tally.by_stage.size());
  for (const auto& [stage, cases] : tally.by_stage)
    stages.push_back(fmt::format("{} {}", stage, with_commas(cases)));
  if (stages.size() > 1) facts.push_back({"stages", fmt::to_string(fmt::join(stages, ", "))});
  if (tally.rejected > 0)
    facts.push_back({"left out", counted(tally.rejected, "input") +
                                     " that a validator or an encoder turned down"});
  if (tally.cases == 0) return facts;
  if (const auto operations = entry.outcome.operations)
    facts.push_back({"in all", counted(*operations, "operation")});
  for (const std::string& name : entry.outcome.never_run)
    facts.push_back({"note", fmt::format("`{}` never ran: it was skipped or never drawn", name)});
  facts.push_back({"answers", checked_up_to(entry)});
  if (tally.peak_bytes > 0)
    facts.push_back(
        {"at most", fmt::format("{} and {}", seconds(tally.slowest), mebibytes(tally.peak_bytes))});
  if (entry.outcome.is_thin && entry.outcome.findings.empty()) {
    facts.push_back({"thin", fmt::format("only {} could be judged in that time, so a rare bug may "
                                         "well be left; raise --search-time",
                                         counted(tally.checked + tally.unchecked, "case"))});
  }
  add_stack_note(tally.stack_bytes, facts);
  if (!entry.corpus.empty()) {
    facts.push_back(
        {"corpus", fmt::format("{} in {}", counted(std::ssize(files_under(entry.corpus)), "input"),
                               entry.corpus.string())});
  }
  return facts;
}

std::string headline(const Survivor& survivor) {
  return survivor.diff ? fmt::format("{}:{}", survivor.program, survivor.diff->line)
                       : survivor.program;
}

Facts survivor_facts(const Survivor& survivor) {
  constexpr std::size_t most_lines = 8;
  constexpr std::size_t width = 120;
  Facts facts;
  if (survivor.diff) facts = {{"right", survivor.diff->before}, {"mutant", survivor.diff->after}};
  facts.push_back({"gets", fmt::format("{} with {}", name_of(survivor.verdict), survivor.sizes)});
  facts.push_back({"input", fmt::to_string(fmt::join(
                                abbreviated(survivor.test.text, most_lines, width), "\n"))});
  facts.push_back({"add", survivor.saved});
  return facts;
}

std::string hardening_text(const Hardening& hardening) {
  const std::size_t survivors = hardening.mutants - hardening.rejected - hardening.undecided;
  return fmt::format("{} of {} of {} are rejected, with {} added for them; {} undecided{}",
                     hardening.rejected, counted(hardening.mutants, "mutant"), hardening.solution,
                     counted(hardening.added_tests, "test"), hardening.undecided,
                     survivors == 0 ? "" : fmt::format(", {} left alive", survivors));
}

Facts worst_case(const Report& report, const Entry& entry) {
  const WorstCase& worst = *entry.worst;
  const bool was_stopped = worst.run.end == Run::End::out_of_time;
  const std::string over = was_stopped ? "over " : "";
  const auto& recipe = worst.test.recipe;
  const std::string usual = recipe ? "uniform input" : "the first case";
  Facts facts = {
      recipe
          ? Fact{"recipe", fmt::to_string(fmt::join(gen::describe(*entry.format, *recipe), "\n"))}
          : Fact{"input", "the generator's, with " + entry.describe(worst.test.extent)},
      {"time",
       fmt::format("{}{}, {}{:.1f} times {}'s {}; the limit is {}", over, seconds(worst.run.cpu),
                   over,
                   worst.run.cpu / std::max(worst.uniform_run.cpu, 10 * Budget::least_cpu_time),
                   usual, seconds(worst.uniform_run.cpu), seconds(worst.time_limit))},
      {"memory", fmt::format("{}, against {} on {}", mebibytes(worst.run.peak_bytes),
                             mebibytes(worst.uniform_run.peak_bytes), usual)}};
  if (const auto exponent = fitted_exponent(worst.growth, &GrowthPoint::worst)) {
    facts.push_back(
        {"growth", fmt::format("size^{:.2f}, against size^{:.2f} on uniform input", *exponent,
                               *fitted_exponent(worst.growth, &GrowthPoint::uniform))});
  }
  if (const auto& line = worst.hottest_line) {
    facts.push_back({"hottest", fmt::format("{}:{}: {}", line->file, line->number,
                                            shortened(line->text, 100))});
  }
  add_stack_note(entry.outcome.tally.stack_bytes, facts);
  facts.push_back({"saved", entry.worst_input});
  if (!recipe) return facts;
  const fs::path file = fs::path(entry.worst_input).replace_extension(".toml");
  facts.back().text += "\n" + file.string();
  facts.push_back(
      {"again", shell_line(Words{"lockstep", "gen"} + entry.input_flags +
                           Words{"--strategy", file, "--seed", std::to_string(report.seed)})});
  return facts;
}

}  // namespace lockstep::cli::report
