#include "cli/report/benchmark_text.hpp"

#include "base/text.hpp"

namespace lockstep::cli::report {
namespace {

std::string change_text(const Change& change) {
  const auto cost = [&](double value) {
    return change.is_counted ? rounded(value) + " blocks" : seconds(Seconds(value));
  };
  return fmt::format("{0}: {1}{2:.2f} times, from {3}{4} to {1}{5}", change.input,
                     change.was_stopped ? "over " : "", change.ratio(), cost(change.before),
                     change.is_worst_against_worst ? " on the saved worst" : "",
                     cost(change.after));
}

bool is_sound_but_unchecked(const Measurement& measurement) {
  return measurement.is_sound() && !measurement.is_checked;
}

}  // namespace

Figures figures_of(const Measurement& measurement) {
  const Samples& times = measurement.seconds;
  const std::string growth =
      measurement.exponent ? fmt::format("size^{:.2f}", *measurement.exponent) : "";
  if (measurement.verdict != Verdict::ok)
    return {.time = std::string(name_of(measurement.verdict)), .growth = growth};
  if (times.empty()) return {.time = "no run ended well"};
  const double spread = times.spread() / std::max(times.median(), Budget::least_cpu_time.count());
  return {.time = seconds(Seconds(times.median())) +
                  (times.values.size() > 1 ? fmt::format(" +-{:.0f}%", 100 * spread) : "") +
                  (measurement.is_checked ? "" : " ?"),
          .memory = mebibytes(measurement.peak_bytes),
          .blocks = measurement.blocks.empty() ? "" : rounded(measurement.blocks.median()),
          .growth = growth};
}

std::string series_label(const Series& series) {
  return series.program + (series.is_baseline ? " (old)" : "");
}

std::vector<std::vector<std::string>> benchmark_table(const Benchmark& benchmark) {
  std::vector<std::vector<std::string>> table = {
      {"input", "program", "time", "memory", "blocks", "growth"}};
  for (std::size_t i = 0; i < benchmark.inputs.size(); ++i) {
    std::string input = printable(benchmark.inputs[i].name);
    for (const Series& series : benchmark.series) {
      const auto [time, memory, blocks, growth] = figures_of(series.measurements[i]);
      table.push_back({std::exchange(input, ""), printable(series_label(series)), time, memory,
                       blocks, growth});
    }
  }
  return table;
}

Facts benchmark_notes(const Benchmark& benchmark) {
  Facts facts;
  for (const BenchInput& input : benchmark.inputs) {
    for (const std::string& program : input.worst_for) {
      const bool is_named_so = input.name.ends_with(" " + program);
      facts.push_back({"worst", fmt::format("for {}: {}{}", program, input.file.string(),
                                            is_named_so ? "" : ", which is `" + input.name + "`")});
    }
  }
  const auto has_unchecked = [](const Series& series) {
    return std::ranges::any_of(series.measurements, is_sound_but_unchecked);
  };
  if (std::ranges::any_of(benchmark.series, has_unchecked)) {
    facts.push_back({"?",
                     "the answer was not checked at this size; another fast program, as "
                     "--trusted, would check it"});
  }
  return facts;
}

Facts gate_facts(const Gate& gate) {
  Facts facts = {{"against", fmt::format("{}, on {}; {:g}% more is allowed", gate.against,
                                         counted(std::ssize(gate.changes), "input"),
                                         100 * gate.max_regression)}};
  for (const Change& change : gate.changes) {
    if (change.is_regression) facts.push_back({"costlier", change_text(change)});
  }
  if (!gate.has_fired() && !gate.changes.empty())
    facts.push_back({"nearest", change_text(std::ranges::max(gate.changes, {}, &Change::ratio))});
  return facts;
}

}  // namespace lockstep::cli::report
