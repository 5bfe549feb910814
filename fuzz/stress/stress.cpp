#include "fuzz/stress/stress.hpp"

#include "fuzz/guided/guided.hpp"
#include "fuzz/worst/evolve.hpp"
#include "judge/helpers.hpp"

namespace lockstep {
namespace {

/// A shorter search has no room for stages that first need another build.
constexpr Seconds least_time_for_feedback{4};
/// Shares of the search time: the streams' first turn, and the two stages that follow it.
constexpr double opening_share = 0.25;
constexpr double worst_share = 0.17;
constexpr double guided_share = 0.15;

/// One program's way through the stages. Each returns whether it made a finding.
class Hunt {
 public:
  Hunt(const Investigation& investigation, const Program& program, Seconds total = forever)
      : investigation_(investigation),
        judge_(investigation.judge),
        outcome_{program},
        total_(total) {}

  Outcome& outcome() { return outcome_; }

  bool run_streams(Search& search, Seconds until) {
    until = std::min(until, total_);
    while (outcome_.search_time < until && !search.is_finished() && !interrupted()) {
      const Stopwatch watch;
      auto suspect = search.run(until - outcome_.search_time, total_ - outcome_.search_time);
      outcome_.search_time += watch.elapsed();
      if (suspect && investigation_.pursue(std::move(*suspect), outcome_)) return true;
    }
    return false;
  }

  bool run_listed(const std::string& stage, std::vector<Test> tests, Seconds time,
                  SearchOptions options, bool sanitize = true) {
    Stream stream = listed_stream(stage, std::move(tests));
    if (!sanitize) stream.sanitize_every = std::numeric_limits<int>::max();
    Search search(judge_, outcome_.program, {stream}, options, outcome_.tally,
                  investigation_.progress);
    return run_streams(search, outcome_.search_time + time);
  }

  bool run_worst(Seconds time, bool with_stored_recipes) {
    outcome_.program.subject(Build::traced);
    const Stopwatch watch;
    Shortlist shortlist = evolve(judge_, outcome_.program,
                                 {.seed = investigation_.seed,
                                  .workers = investigation_.workers,
                                  .time = time,
                                  .with_stored_recipes = with_stored_recipes,
                                  .stop_when_sure = true},
                                 investigation_.progress);
    outcome_.search_time += watch.elapsed();
    outcome_.tally.count("worst", shortlist.cases);
    if (shortlist.crash && investigation_.pursue(std::move(*shortlist.crash), outcome_))
      return true;
    for (std::size_t i = 0; i < shortlist.promising; ++i) {
      Test test = make_test(*judge_.problem().format, shortlist.recipes[i], shortlist.seed);
      test.origin = "the search for slow inputs";
      // Where the time limit is long, the deadline would cut off the very inputs that break it.
      if (run_listed("worst", {std::move(test)}, time, {.overtime = forever}, false)) return true;
    }
    return false;
  }

  bool run_guided(const fs::path& corpus, Seconds time, std::optional<std::uint64_t> cases = {}) {
    const Seconds until = std::min(outcome_.search_time + time, total_);
    const std::uint64_t cases_before = outcome_.tally.cases;
    for (std::uint64_t round = 0; outcome_.search_time < until && !interrupted(); ++round) {
      const std::uint64_t done = outcome_.tally.cases - cases_before;
      if (cases && done >= *cases) break;
      const Stopwatch watch;
      GuidedResult result =
          fuzz_guided(judge_, outcome_.program,
                      {corpus, derive_seed(investigation_.seed, round), investigation_.workers,
                       until - outcome_.search_time, cases ? std::optional(*cases - done) : cases},
                      investigation_.progress);
      outcome_.search_time += watch.elapsed();
      outcome_.tally.count("guided", result.cases, result.unchecked);
      if (result.suspect && investigation_.pursue(std::move(*result.suspect), outcome_))
        return true;
    }
    // The traced build has no sanitizers, so they get to see each behaviour that it found.
    constexpr Seconds review_time{1};
    return run_listed("guided", read_corpus(judge_.problem(), corpus),
                      std::max(review_time, time / 20), {.workers = investigation_.workers});
  }

  void find_unreached(const fs::path& corpus, const std::vector<Stream>& streams) {
    const Source& source = outcome_.program.source();
    if (source.language.family != Language::Family::native || interrupted()) return;
    investigation_.progress.status(fmt::format("{}: looking for lines never reached", source.name));
    std::vector<std::string> inputs;
    for (Test& test : read_corpus(judge_.problem(), corpus)) inputs.push_back(std::move(test.text));
    Random random(investigation_.seed);
    for (const Stream& stream : streams) {
      for (std::uint64_t index = 0; !stream.is_sequential && index < stream.count &&
                                    static_cast<double>(index) < 1 + stream.case_share / 4;
           ++index) {
        auto test = stream.make(index, random);
        if (test && !validator_objection(judge_.problem(), test->text))
          inputs.push_back(std::move(test->text));
      }
    }
    try {
      outcome_.unreached = outcome_.program.unreached_lines(inputs);
    } catch (const Error& error) {
      investigation_.progress.warn(error.what());
    }
  }

  Outcome finish() {
    for (const std::string& problem : outcome_.program.build_problems())
      investigation_.progress.warn(problem);
    outcome_.program.rest();
    return std::move(outcome_);
  }

 private:
  const Investigation& investigation_;
  Judge& judge_;
  Outcome outcome_;
  Seconds total_;
};

std::vector<Stream> opening_streams(const Investigation& investigation) {
  const Problem& problem = investigation.judge.problem();
  std::vector<Stream> streams;
  if (investigation.store != nullptr)
    streams.push_back(listed_stream("saved", investigation.store->load(problem)));
  streams.push_back(listed_stream("samples", problem.samples));
  return streams;
}

}  // namespace

std::vector<std::string> stage_names(const Problem& problem) {
  std::vector<std::string> names = {"saved", "samples", "worst", "guided"};
  for (const Stream& stream : plan_streams(problem, 0)) {
    if (std::ranges::count(names, stream.name) == 0) names.push_back(stream.name);
  }
  return names;
}

Outcome stress(const Investigation& investigation, const Program& program,
               const StressOptions& options) {
  const Problem& problem = investigation.judge.problem();
  const auto is_skipped = [&](const std::string& stage) {
    return std::ranges::count(options.skipped, stage) > 0;
  };
  const std::vector<Stream> plan =
      options.streams ? *options.streams
                      : plan_streams(problem, investigation.seed, options.with_stored_recipes);
  std::vector<Stream> streams = opening_streams(investigation);
  streams.insert(streams.end(), plan.begin(), plan.end());
  std::erase_if(streams, [&](const Stream& stream) { return is_skipped(stream.name); });

  Hunt hunt(investigation, program, options.time);
  Search search(investigation.judge, program, std::move(streams),
                {investigation.seed, investigation.workers, options.cases, options.shard},
                hunt.outcome().tally, investigation.progress);
  const ScratchFolder corpus;
  bool found = false;
  if (problem.format && !problem.generator && !options.cases &&
      options.time >= least_time_for_feedback) {
    const Seconds time = std::min(options.time, Seconds(3600));
    const auto can_guide = [&] {
      return has_libfuzzer() && !interrupted() && program.subject(Build::traced) != nullptr;
    };
    found = hunt.run_streams(search, time * opening_share) ||
            (!is_skipped("worst") && !interrupted() &&
             hunt.run_worst(time * worst_share, options.with_stored_recipes)) ||
            (!is_skipped("guided") && can_guide() &&
             hunt.run_guided(corpus.path(), time * guided_share));
  }
  if (!found) hunt.run_streams(search, options.time);
  if (options.find_unreached) hunt.find_unreached(corpus.path(), plan);
  return hunt.finish();
}

Outcome replay(const Investigation& investigation, const Program& program, const TestList& tests) {
  Hunt hunt(investigation, program);
  Search search(investigation.judge, program, {listed_stream("given", tests)},
                {.workers = investigation.workers, .cases = tests.count}, hunt.outcome().tally,
                investigation.progress);
  while (hunt.run_streams(search, forever)) {
  }
  return hunt.finish();
}

Outcome campaign(const Investigation& investigation, const Program& program, const fs::path& corpus,
                 Seconds time, std::optional<std::uint64_t> cases) {
  if (!has_libfuzzer())
    fail(
        "this lockstep was built without libFuzzer; install libclang-rt-19-dev and build it again");
  if (program.subject(Build::traced) == nullptr) {
    const auto problems = program.build_problems();
    fail("{}", problems.empty() ? "guided fuzzing needs C or C++ source; `lockstep stress` takes " +
                                      program.name()
                                : problems.back());
  }
  create_folder(corpus);
  Hunt hunt(investigation, program);
  Search search(investigation.judge, program, opening_streams(investigation),
                {.workers = investigation.workers}, hunt.outcome().tally, investigation.progress);
  if (!hunt.run_streams(search, forever) && !hunt.run_guided(corpus, time, cases))
    hunt.find_unreached(corpus, {});
  return hunt.finish();
}

void check_generator(const Problem& problem, Progress& progress) {
  if (!problem.generator) return;
  const auto text_for = [&](std::uint64_t seed) {
    return run_generator(problem, seed).value_or(Test{}).text;
  };
  const std::string first = text_for(1);
  const bool repeats = text_for(1) == first && text_for(1) == first;
  bool varies = false;
  for (std::uint64_t seed = 2; repeats && !varies && seed < 10; ++seed)
    varies = text_for(seed * 7919) != first;
  if (varies || interrupted()) return;
  progress.warn(fmt::format("the generator {} ignores its seed, which is its last argument: {}",
                            problem.generator->name(),
                            repeats
                                ? "every seed gives the same input"
                                : "one seed gives different inputs, so a run cannot be repeated"));
}

}  // namespace lockstep
