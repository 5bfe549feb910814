#include <list>

#include "cli/commands/strategies.hpp"
#include "cli/examine.hpp"
#include "cli/report/saved_benchmark.hpp"
#include "fuzz/bench/inputs.hpp"
#include "fuzz/bench/measure.hpp"
#include "run/process/workers.hpp"

namespace lockstep::cli {
namespace {

/// Nothing if --against is not given, or names a program.
std::optional<Benchmark> saved_baseline(const Workspace& workspace) {
  const std::optional<Named>& against = workspace.settings().against;
  if (!against) return std::nullopt;
  const fs::path file = against->home / against->text;
  std::error_code ignored;
  // A command line may end in .json too.
  const bool is_saved =
      (file.extension() == ".json" && against->text.find(' ') == std::string::npos) ||
      (fs::is_regular_file(file, ignored) && report::is_saved_benchmark(read_file(file)));
  if (!is_saved) return std::nullopt;
  return report::read_saved_benchmark(file, workspace.inputs().format().get());
}

/// The one of that name, or else the only one.
const Series& saved_series(const Benchmark& saved, const Program& program) {
  const auto found = std::ranges::find(saved.series, program.name(), &Series::program);
  if (found != saved.series.end()) return *found;
  if (saved.series.size() == 1) return saved.series[0];
  Words names;
  for (const Series& series : saved.series) names.push_back(series.program);
  fail("--against: the file has no {}; it has {}", program.name(), fmt::join(names, ", "));
}

/// One run of `bench`.
class Bench {
 public:
  /// Everything that the user can have got wrong is found here, before any search.
  explicit Bench(Workspace& workspace)
      : workspace_(workspace),
        settings_(workspace.settings()),
        saved_(saved_baseline(workspace)),
        findings_(writable_store(workspace, "findings")),
        benchmark_{
            .seed = settings_.seed.value_or(saved_ ? saved_->seed : 1),
            .recipes = settings_.cases.value_or(saved_ ? saved_->recipes : Budget::bench_recipes)} {
    require_replaceable(settings_.save, "--save", report::is_saved_benchmark);
    if (!settings_.save.empty()) require_writable(fs::absolute(settings_.save).parent_path());
    for (const Program& program : workspace.invocation().has(program_argument.name)
                                      ? named_programs(workspace)
                                      : own_programs(workspace)) {
      if (saved_) saved_series(*saved_, program);
      enter(program, false);
    }
    if (settings_.against && !saved_) enter(workspace.program(*settings_.against), true);
  }

  std::uint64_t seed() const { return benchmark_.seed; }

  void measure() {
    const Context& context = contenders_[0].context;
    build();
    add_usual_inputs(context, benchmark_);
    if (saved_) inherit_inputs(context, *saved_, benchmark_);
    for (Contender& each : contenders_) {
      if (!each.is_baseline) search(each);
    }
    if (benchmark_.inputs.empty()) fail("the validator rejects every full-size input");
    measure_side_by_side(contenders_, settings_.rounds, {&findings_, settings_.shrink_time},
                         benchmark_);
  }

  void report_to(Publisher& publisher) {
    for (std::size_t i = 0; i < contenders_.size(); ++i) {
      if (!contenders_[i].is_baseline) publisher.add(workspace_, entry_of(i));
    }
    publisher.report().benchmark = benchmark_;
    if (settings_.save.empty()) return;
    if (settings_.against && publisher.report().has_failure()) {
      // It could be the very file that the next run is held against.
      workspace_.terminal().warn(
          "nothing is saved, since the gate has failed; to accept the change, leave out --against");
    } else {
      write_file(fs::weakly_canonical(settings_.save), report::as_saved_benchmark(benchmark_));
    }
  }

 private:
  void enter(const Program& program, bool is_baseline) {
    Problem& problem = problems_.emplace_back(workspace_.problem_for(program));
    // As `gen` makes them, in proportion to --set.
    Random random(benchmark_.seed);
    for (auto& [name, recipe] : problem.recipes) recipe = recipe_for(workspace_, name, random);
    Context context = workspace_.context(problem);
    context.seed = benchmark_.seed;
    contenders_.push_back({context, {program}, is_baseline});
  }

  /// Not Workspace::build for the programs, which would also make their sanitized builds.
  void build() {
    workspace_.build({});
    for (const Contender& each : contenders_) {
      const Program& program = each.outcome.program;
      make_builds(program, {Build::plain, Build::traced}, each.context.workers);
      program.plain();
      for (const std::string& problem : program.build_problems())
        workspace_.terminal().warn(fmt::format("{}: {}", program.name(), problem));
      run_workers(1, [&] { each.context.problem.check_samples(each.context.stop); });
    }
  }

  void search(Contender& contender) {
    const Stopwatch watch;
    add_worst_input(contender.context,
                    {.time = settings_.search_time.value_or(forever),
                     .recipes = recipes(),
                     .stop_when_sure = true},
                    writable_store(workspace_, "worst"), contender.outcome, benchmark_);
    contender.outcome.search_time = watch.elapsed();
  }

  /// --search-time alone lifts the bound on their number.
  std::optional<std::uint64_t> recipes() const {
    return settings_.search_time ? settings_.cases : benchmark_.recipes;
  }

  report::Entry entry_of(std::size_t index) const {
    report::Entry entry{contenders_[index].outcome};
    const Series& series = benchmark_.series[index];
    if (!std::ranges::all_of(series.measurements, &Measurement::is_sound))
      entry.outcome.missing_evidence =
          "on some input it failed in every round, but not when that was to be confirmed";
    if (!settings_.against) return entry;
    const Series& before =
        saved_ ? saved_series(*saved_, entry.outcome.program) : benchmark_.series.back();
    entry.gate = {settings_.against->text, settings_.max_regression,
                  changes_between(saved_ ? *saved_ : benchmark_, before, benchmark_, series,
                                  settings_.max_regression)};
    if (entry.gate->changes.empty() && entry.outcome.findings.empty())
      entry.outcome.missing_evidence =
          fmt::format("{} failed on every input, so nothing was compared", before.program);
    return entry;
  }

  Workspace& workspace_;
  const Settings& settings_;
  std::optional<Benchmark> saved_;
  Store findings_;
  Benchmark benchmark_;
  /// The contexts refer to these, so they must not move.
  std::list<Problem> problems_;
  /// A baseline comes last.
  std::vector<Contender> contenders_;
};

ExitCode run_bench(const Invocation& invocation) {
  return publish(Setup(invocation), [](Workspace& workspace, Publisher& publisher) {
    require_inputs(workspace);
    Bench bench(workspace);
    publisher.report().seed = bench.seed();
    bench.measure();
    bench.report_to(publisher);
  });
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Time programs side by side on their worst cases, or gate a change",
          .arguments = {problem_argument, program_argument},
          .settings = "Problem Running Output Benchmark seed search-time cases jobs no-adversaries",
          .examples =
              "  lockstep bench -p array treap.cpp splay.cpp --html bench.html\n"
              "  lockstep bench -p array mine.cpp --against old.cpp\n"
              "  lockstep bench -p array mine.cpp --save bench.json\n"
              "  lockstep bench -p array mine.cpp --against bench.json --max-regression 10%",
          .run = run_bench};
}

}  // namespace lockstep::cli
