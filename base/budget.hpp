#pragma once

#include <cstddef>
#include <cstdint>

#include "base/clock.hpp"

namespace lockstep {

/// Every duration, and every threshold of size, that decides how effort is spent. The size of a
/// case is the sum of its size fields: n + q, say.
struct Budget {
  // Sizes.

  /// So small that a failure can hardly be due to the size.
  static constexpr double tiny_size = 16;
  /// A person can still read a case of this size, and any brute force answers it at once.
  static constexpr double readable_size = 100;
  /// Up to here, a run costs little more than starting the program.
  static constexpr double instant_size = 600;
  /// Up to here, a case costs a sound program next to nothing.
  static constexpr double cheap_size = 5000;
  static constexpr std::size_t cheap_bytes = 100'000;
  /// A cheap case is easy if the format allows a size this many times its own.
  static constexpr double easy_ratio = 100;
  /// Where the probe compares costs: by counting, and by the clock, which needs more to go on.
  static constexpr std::int64_t counted_probe_size = 4096;
  static constexpr std::int64_t timed_probe_size = 8192;

  // Running.

  /// About how many tiny cases a C++ program gets through in a moment.
  static constexpr int cheap_runs = 2000;
  /// How often a running program is looked at.
  static constexpr Seconds tick{0.01};
  /// How often one side of a dialogue is, when it should be about to end.
  static constexpr Seconds glance{0.0003};
  /// A program may sleep this much longer than its time limit, as starting up involves waiting.
  static constexpr Seconds idle_grace{0.5};
  /// However busy the machine, a run ends after this many times its limit, and this much more.
  static constexpr double wall_factor = 30;
  static constexpr Seconds wall_grace{30};
  /// The forks of one server share addresses and hash seeds, so it is replaced once it has worked
  /// for some multiple of what it cost to start: soon at first, and in the end for 2% of the time.
  static constexpr double first_server_life = 0.25;
  static constexpr double last_server_life = 50;
  /// Compilers and helpers are not what is being tested.
  static constexpr Seconds tool_time{300};
  static constexpr Seconds helper_time{60};
  /// An interactor hangs if it has used so many times the time limit, and has fallen silent.
  static constexpr double interactor_limits = 5;
  /// A generator that takes its seed for a size would never end.
  static constexpr Seconds generator_time{15};

  // Judging.

  /// The time limit of most judges.
  static constexpr Seconds usual_time_limit{2};
  /// A sound solution may be this many times slower than the trusted one, on its own worst input.
  static constexpr double time_limit_margin = 12;
  /// How many times slower an instrumented build may be before it is given up on.
  static constexpr double instrumented_slowdown = 3;
  /// How long the reference may take: where cases are many, where a result must not depend on the
  /// clock, and at the most.
  static constexpr Seconds brief_patience{0.15};
  static constexpr Seconds steady_patience{2};
  static constexpr Seconds full_patience{4};
  /// For a test of a suite.
  static constexpr Seconds suite_patience{3};
  /// With a trusted program at hand, waiting for the reference buys only one more cross-check.
  static constexpr Seconds cross_check_patience{0.4};
  /// Until the reference has answered once, nobody knows how long it takes merely to start.
  static constexpr Seconds first_start{1.5};
  /// A run that checked fewer answers than this, and under a tenth of its cases, has shown nothing.
  static constexpr unsigned least_checked = 10;

  // Confirming.

  /// Quick runs are repeated, to tell what always happens from what sometimes does.
  static constexpr int confirming_runs = 8;
  static constexpr Seconds confirming_time{0.15};
  static constexpr int doubtful_runs = 40;
  static constexpr Seconds doubtful_time{2};
  /// For one more run that may explain a failure.
  static constexpr Seconds diagnosis_time{4};
  /// After Ctrl-C, for confirming and explaining the best counterexample so far.
  static constexpr Seconds wrap_up_time{3};

  // Searching.

  static constexpr Seconds search_time{30};
  /// An `ok` that rests on fewer cases is thin, so a default search goes on for up to this long.
  static constexpr unsigned thin_cases = 300;
  static constexpr Seconds thin_search_time{90};
  /// Where cases take this long on average, one that was run before is passed over.
  static constexpr Seconds costly_case{0.02};
  /// Most bugs show on cheap cases in this time, so those keep a worker to themselves.
  static constexpr Seconds opening{3};
  /// How long a stage waits for the cheaper ones, by what its cases cost.
  static constexpr Seconds lower_medium_delay{0.03};
  static constexpr Seconds upper_medium_delay{0.1};
  static constexpr Seconds one_large_size_delay{0.15};
  static constexpr Seconds full_size_delay{0.5};
  static constexpr Seconds large_delay{0.8};
  /// Steering a generator takes another build of it.
  static constexpr Seconds steering_delay{2};
  /// Those delays suit a program that gets through a case in this time.
  static constexpr Seconds brisk_case{0.001};
  /// A shorter search has no room for stages that first need another build.
  static constexpr Seconds least_time_for_turns{4};
  /// They come after this share of the time and so many cases, and take their shares of at most an
  /// hour.
  static constexpr double share_before_turns = 0.25;
  static constexpr unsigned cases_before_turns = 60;
  static constexpr Seconds most_time_for_turns{3600};
  /// For judging the cases that such a stage leaves.
  static constexpr Seconds review_time{1};
  /// The most of the time left that a large case may take, and still be sanitized.
  static constexpr double sanitizable_share = 0.1;
  /// A fuzzing worker may be writing a file of its corpus.
  static constexpr Seconds fuzzer_grace{0.2};
  /// How often a campaign makes sure that its corpus can still grow.
  static constexpr Seconds disk_check_interval{1};
  /// For one run that measures a cost at a reduced size.
  static constexpr Seconds measuring_time{1};
  /// Below this, a measured time is noise.
  static constexpr Seconds least_cpu_time{1e-5};
  /// Growth is measured at rising sizes until a run takes this long.
  static constexpr Seconds growth_run{0.25};
  /// gcov's build is not optimised.
  static constexpr Seconds coverage_time{10};
  /// For `gen` to find an input that the validator accepts.
  static constexpr Seconds drawing_time{20};

  // Suites.

  /// How many mutants of a solution are tried, unless the user says otherwise.
  static constexpr int mutants = 400;
  /// A time limit should be this many times what the slowest right solution takes, and the quickest
  /// too-slow one should take this many times the limit. These are the ICPC's margins.
  static constexpr double right_margin = 2;
  static constexpr double too_slow_margin = 1.5;
  static constexpr Seconds time_limit_step{0.5};
  /// Counts end the search for inputs on which mutants are slow. This is for where they do not.
  static constexpr Seconds slow_mutant_time{60};
  /// For the input that shows a survivor's fault.
  static constexpr Seconds survivor_shrink_time{2};

  // Benchmarking.

  /// How often each program is timed on each input.
  static constexpr int bench_rounds = 5;
  /// How many recipes a search by counted cost tries. No clock bounds it, so that it repeats.
  static constexpr std::uint64_t bench_recipes = 1000;
  /// An input too large for the reference is also judged at this size.
  static constexpr std::int64_t bench_checked_size = 200;
  /// How many times slower than the plain build a count may be before it is given up on.
  static constexpr double counting_slowdown = 30;
  /// Smaller differences than these are no regression, whatever their ratio.
  static constexpr Seconds least_regression_time{0.02};
  static constexpr double least_regression_blocks = 1000;

  // Shrinking.

  static constexpr Seconds shrink_time{60};
  /// Where nothing can be edited, for drawing more cases in the hope of a shorter one.
  static constexpr Seconds redrawing_time{3};
  /// A candidate that takes this long in C++, at next to no size, hangs.
  static constexpr Seconds hang_time{0.05};

  // Machines.

  /// One operation that computes for this long hangs.
  static constexpr Seconds operation_time{0.5};
  /// The builds search in rounds that double from the first length to the last, so that neither
  /// waits long for the other's finding.
  static constexpr Seconds first_machine_round{0.125};
  static constexpr Seconds last_machine_round{4};
  /// With a bound on cases, the sanitized build gets one for this many of the plain build's.
  static constexpr unsigned plain_cases_per_sanitized = 8;
  /// The engine keeps its own time. It is given up on this long after it should have ended.
  static constexpr Seconds engine_grace{300};
  /// For listing the lines that a machine never reaches.
  static constexpr Seconds machine_coverage_time{2};

  // Reporting.

  /// Between two lines of progress: on a terminal, and in a log.
  static constexpr Seconds live_status_interval{0.08};
  static constexpr Seconds logged_status_interval{5};
};

}  // namespace lockstep
