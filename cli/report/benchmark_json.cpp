#include "cli/report/benchmark_json.hpp"

#include <nlohmann/json.hpp>

namespace lockstep::cli::report {
namespace {

using nlohmann::ordered_json;

ordered_json measurement_json(const Series& series, const Measurement& measurement) {
  ordered_json json = {{"program", series.program},
                       {"baseline", series.is_baseline},
                       {"verdict", name_of(measurement.verdict)}};
  if (measurement.exponent) json["exponent"] = *measurement.exponent;
  if (!measurement.is_sound()) return json;
  json["checked"] = measurement.is_checked;
  json["seconds"] = measurement.seconds.median();
  json["spread_seconds"] = measurement.seconds.spread();
  json["rounds"] = measurement.seconds.values;
  json["peak_bytes"] = measurement.peak_bytes;
  if (!measurement.blocks.empty()) json["blocks"] = measurement.blocks.median();
  return json;
}

}  // namespace

ordered_json benchmark_json(const Benchmark& benchmark) {
  ordered_json inputs = ordered_json::array();
  for (std::size_t i = 0; i < benchmark.inputs.size(); ++i) {
    const BenchInput& input = benchmark.inputs[i];
    ordered_json json = {{"input", input.name}, {"worst_for", input.worst_for}};
    if (!input.file.empty()) json["file"] = input.file.string();
    for (const Series& series : benchmark.series)
      json["results"].push_back(measurement_json(series, series.measurements[i]));
    inputs.push_back(std::move(json));
  }
  return inputs;
}

ordered_json gate_json(const Gate& gate) {
  ordered_json changes = ordered_json::array();
  for (const Change& change : gate.changes) {
    changes.push_back({{"input", change.input},
                       {"unit", change.is_counted ? "blocks" : "seconds"},
                       {"before", change.before},
                       {"after", change.after},
                       {"was_stopped", change.was_stopped},
                       {"worst_against_worst", change.is_worst_against_worst},
                       {"regression", change.is_regression}});
  }
  return {{"against", gate.against},
          {"max_regression", gate.max_regression},
          {"regression", gate.has_fired()},
          {"changes", changes}};
}

}  // namespace lockstep::cli::report
