#include "fuzz/stress/machine_search.hpp"

#include "base/text.hpp"
#include "judge/machine_trial.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

class MachineSearch {
 public:
  MachineSearch(const Context& context, const Program& program, const Aftermath& aftermath)
      : context_(context),
        program_(program),
        trial_(dynamic_cast<const MachineTrial&>(context.trial())),
        shrink_time_(aftermath.shrink_time),
        outcome_{.program = program, .operations = 0} {
    // No other program could read this one's cases.
    if (aftermath.store != nullptr) store_ = aftermath.store->sibling(file_label(program));
    if (program.sanitized() != nullptr) builds_.push_back(Build::sanitized);
  }

  /// Runs `work` until it ends or Ctrl-C comes, and sums up.
  Outcome conduct(const std::function<void()>& work) {
    try {
      work();
    } catch (const Cancelled&) {
      context_.progress.status("interrupted");
    }
    if (outcome_.findings.empty()) {
      if (outcome_.search_time == Seconds::zero()) outcome_.search_time = watch_.elapsed();
      outcome_.missing_evidence = trial_.missing_evidence(outcome_.tally);
      if (outcome_.missing_evidence && doubt_) outcome_.missing_evidence = doubt_;
    }
    for (const std::string& problem : program_.build_problems()) context_.progress.warn(problem);
    program_.rest();
    return std::move(outcome_);
  }

  void judge(const std::string& stage, const TestCase& test) {
    for (const Build build : builds_) {
      MachineReport report = ask(build, "--input -", test.text);
      const bool fails = report.judgement.is_failure();
      if (build == Build::plain) count(stage, report);
      if (build != Build::plain) ++outcome_.tally.sanitized;
      if (!fails) continue;
      pursue(std::move(report), test.origin);
      return;
    }
  }

  void try_saved() {
    for (const TestCase& test : store_ ? store_->load(context_) : std::vector<TestCase>{}) {
      try {
        if (outcome_.findings.empty()) judge("saved", test);
      } catch (const IllegalInput&) {
        continue;  // The machine's operations have changed.
      }
    }
  }

  void search(const SearchBounds& bounds) {
    Seconds length = Budget::first_machine_round;
    watch_ = {};
    for (std::uint64_t round = 0; outcome_.findings.empty(); ++round) {
      const Seconds left = bounds.time - watch_.elapsed();
      if (round > 0 && (bounds.cases || left <= Seconds::zero())) return;
      context_.progress.status(
          fmt::format("{}: {}", program_.name(), counted(*outcome_.operations, "operation")));
      search_round(bounds, round, bounds.cases ? bounds.time : std::min(length, left));
      length = std::min(2 * length, Budget::last_machine_round);
    }
  }

  void find_unreached() {
    // A failure would end the run before it wrote its counts.
    if (!outcome_.findings.empty()) return;
    outcome_.search_time = watch_.elapsed();
    const Words request = {fmt::format("--in-process --seed {} --search-time {}\n", context_.seed,
                                       Budget::machine_coverage_time.count())};
    try {
      outcome_.unreached = program_.unreached_lines(request, context_.stop);
    } catch (const Error& error) {
      context_.progress.warn(error.what());
    }
  }

 private:
  MachineReport ask(Build build, const std::string& flags, std::string_view input,
                    Seconds time = {}) const {
    return trial_.ask(program_, build, flags, input, time, context_.stop);
  }

  /// The builds search side by side, each job with a seed of its own. With a bound on cases there
  /// is one job for each build, so that the number of workers does not matter.
  void search_round(const SearchBounds& bounds, std::uint64_t round, Seconds time) {
    const std::size_t workers = context_.workers;
    std::vector<MachineReport> reports(bounds.cases ? builds_.size()
                                                    : std::max(workers, builds_.size()));
    if (workers < reports.size()) time /= static_cast<double>(reports.size());
    for_each_index(reports.size(), context_.workers, [&](std::size_t job) {
      const Build build = builds_[job % builds_.size()];
      const std::uint64_t part = build == Build::plain ? 1 : Budget::plain_cases_per_sanitized;
      const std::string flags =
          fmt::format("--seed {} --cases {} --search-time {} --shard {}/{} --shrink-time 0",
                      derive_seed(derive_seed(context_.seed, round), job),
                      bounds.cases ? (*bounds.cases + part - 1) / part : Stage::endless,
                      time.count(), bounds.shard.index + 1, bounds.shard.count);
      reports[job] = ask(build, flags, "", time);
    });
    for (const MachineReport& report : reports) {
      const bool is_plain = report.judgement.build == Build::plain;
      count(is_plain ? "plain" : "sanitized", report);
      if (!is_plain) outcome_.tally.sanitized += report.cases;
    }
    if (round == 0) outcome_.never_run = reports[0].never_run;
    MachineReport* clearest = nullptr;
    for (MachineReport& report : reports) {
      std::erase_if(outcome_.never_run, [&](const std::string& name) {
        return std::ranges::count(report.never_run, name) == 0;
      });
      if (report.judgement.is_failure() && (clearest == nullptr || is_clearer(report, *clearest)))
        clearest = &report;
    }
    if (clearest != nullptr) pursue(std::move(*clearest), "the machine's own search");
  }

  /// Of two failures, one that stands alone, and then the shorter.
  static bool is_clearer(const MachineReport& a, const MachineReport& b) {
    return std::pair(a.needs_history, a.test.extent.total) <
           std::pair(b.needs_history, b.test.extent.total);
  }

  void count(const std::string& stage, const MachineReport& report) {
    Tally& tally = outcome_.tally;
    tally.count(stage, report.cases);
    *outcome_.operations += report.operations;
    if (report.missing_evidence) doubt_ = report.missing_evidence;
    // A saved case may pass without comparing anything.
    if (!report.judgement.is_checked || stage == "saved") return;
    tally.checked += report.cases;
    if (!tally.largest || tally.largest->is_below(report.longest))
      tally.largest = tally.largest_checked = report.longest;
  }

  MachineReport retry(const MachineReport& report, Build build, Seconds shrink_time) const {
    return ask(build, fmt::format("--input - --shrink --shrink-time {}", shrink_time.count()),
               report.test.text, shrink_time);
  }

  /// Shrinks it, and has the sanitized build explain a crash. Ctrl-C keeps what there is.
  void refine(MachineReport& report) const {
    try {
      context_.progress.status(fmt::format("{}: shrinking", program_.name()));
      MachineReport shrunk = retry(report, report.judgement.build, shrink_time_);
      report.needs_history = !shrunk.judgement.is_failure();
      if (!report.needs_history) report = std::move(shrunk);
      const bool is_puzzling =
          report.needs_history || report.judgement.verdict == Verdict::runtime_error;
      if (is_puzzling && report.judgement.build != builds_.back()) consult_sanitizers(report);
    } catch (const Cancelled&) {
      return;
    }
  }

  void consult_sanitizers(MachineReport& report) const {
    MachineReport seen = retry(report, Build::sanitized, {});
    if (seen.judgement.verdict != Verdict::sanitizer) return;
    // Damaged memory shows long after the damage, and not in every process.
    if (is_clearer(seen, report)) {
      MachineReport shrunk = retry(seen, Build::sanitized, shrink_time_);
      report = std::move(shrunk.judgement.is_failure() ? shrunk : seen);
      return;
    }
    report.line = seen.line;
    if (report.judgement.run.errors.empty())
      report.judgement.detail += ": " + seen.judgement.detail;
  }

  void pursue(MachineReport report, const std::string& origin) {
    outcome_.search_time = watch_.elapsed();
    const Extent original = report.test.extent;
    FindingFile file(store_ ? &*store_ : nullptr, program_, context_.progress);
    file.save(report.judgement.verdict, {.text = report.test.text});
    if (!report.needs_history) refine(report);
    const fs::path saved = file.save(report.judgement.verdict, {.text = report.test.text});
    report.test.origin = origin;
    // The engine has run it once more, in a process of its own.
    outcome_.findings.push_back({.test = std::move(report.test),
                                 .judgement = std::move(report.judgement),
                                 .runs = 2,
                                 .failures = report.needs_history ? 1 : 2,
                                 .original = original,
                                 .line = std::move(report.line),
                                 .saved = saved,
                                 .regression_test = std::move(report.regression_test)});
    if (report.needs_history) {
      outcome_.findings.back().notes.emplace_back(
          "it passes in a process of its own: look for a global that outlives the state, or for "
          "an unseeded random generator");
    }
  }

  const Context& context_;
  const Program& program_;
  const MachineTrial& trial_;
  Seconds shrink_time_;
  std::optional<Store> store_;
  std::vector<Build> builds_ = {Build::plain};
  Stopwatch watch_;
  /// The engine's reason why a pass showed nothing.
  std::optional<std::string> doubt_;
  Outcome outcome_;
};

}  // namespace

Outcome stress_machine(const Context& context, const Program& program,
                       const StressOptions& options) {
  MachineSearch search(context, program, options.aftermath);
  return search.conduct([&] {
    if (std::ranges::count(options.skipped, "saved") == 0) search.try_saved();
    search.search(options.bounds);
    if (options.find_unreached) search.find_unreached();
  });
}

Outcome replay_machine(const Context& context, const Program& program, const Stage& given,
                       const Aftermath& aftermath) {
  MachineSearch search(context, program, aftermath);
  return search.conduct([&] {
    Random unused(context.seed);
    for (std::uint64_t index = 0; index < given.count; ++index) {
      const TestCase test = *given.make(index, unused, context.stop);
      try {
        search.judge(given.name, test);
      } catch (const IllegalInput& error) {
        throw IllegalInput(fmt::format("{}: {}", test.origin, error.what()));
      }
    }
  });
}

}  // namespace lockstep
