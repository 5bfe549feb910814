#include "cli/report/benchmark_plot.hpp"

#include "cli/report/benchmark_text.hpp"

namespace lockstep::cli::report {
namespace {

namespace mustache = kainjow::mustache;

double longest_time(const Benchmark& benchmark) {
  double longest = Budget::least_cpu_time.count();
  for (const Series& series : benchmark.series) {
    for (const Measurement& each : series.measurements) {
      if (each.is_sound()) longest = std::max(longest, each.seconds.most());
    }
  }
  return longest;
}

mustache::data bar_of(const Measurement& measurement, double longest) {
  if (!measurement.is_sound()) return false;
  const Samples& times = measurement.seconds;
  const auto percent = [&](double time) { return fmt::format("{:.1f}", 100 * time / longest); };
  return mustache::object{{"median", percent(times.median())},
                          {"least", percent(times.least())},
                          {"range", percent(times.most() - times.least())}};
}

}  // namespace

mustache::data benchmark_plot(const Benchmark& benchmark) {
  const double longest = longest_time(benchmark);
  mustache::list inputs;
  for (std::size_t i = 0; i < benchmark.inputs.size(); ++i) {
    mustache::list bars;
    for (const Series& series : benchmark.series) {
      const Figures figures = figures_of(series.measurements[i]);
      bars.emplace_back(mustache::object{{"program", series_label(series)},
                                         {"bar", bar_of(series.measurements[i], longest)},
                                         {"time", figures.time},
                                         {"memory", figures.memory},
                                         {"blocks", figures.blocks},
                                         {"growth", figures.growth}});
    }
    inputs.emplace_back(mustache::object{{"name", benchmark.inputs[i].name}, {"rows", bars}});
  }
  mustache::list notes;
  for (const Fact& fact : benchmark_notes(benchmark))
    notes.emplace_back(mustache::object{{"label", fact.label}, {"text", fact.text}});
  return mustache::object{{"inputs", inputs}, {"notes", notes}};
}

}  // namespace lockstep::cli::report
