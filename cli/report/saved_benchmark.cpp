#include "cli/report/saved_benchmark.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace lockstep::cli::report {
namespace {

using nlohmann::ordered_json;

constexpr int saved_version = 1;
constexpr double milliseconds_per_second = 1000;

/// A repetition for each round. Only CPU time is measured, so it stands for the real time too.
void add_repetitions(const Series& series, const BenchInput& input, const Measurement& measurement,
                     ordered_json& rows) {
  const std::string name = series.program + "/" + input.name;
  const std::vector<double> times =
      measurement.is_sound() ? measurement.seconds.values : std::vector{0.0};
  for (std::size_t i = 0; i < times.size(); ++i) {
    ordered_json row = {{"name", name},
                        {"run_name", name},
                        {"run_type", "iteration"},
                        {"repetitions", times.size()},
                        {"repetition_index", i},
                        {"threads", 1},
                        {"iterations", 1},
                        {"real_time", milliseconds_per_second * times[i]},
                        {"cpu_time", milliseconds_per_second * times[i]},
                        {"time_unit", "ms"},
                        {"program", series.program},
                        {"input_digest", input.digest}};
    if (measurement.is_sound()) {
      row["max_bytes_used"] = measurement.peak_bytes;
    } else {
      row["error_occurred"] = true;
      row["error_message"] = name_of(measurement.verdict);
    }
    if (i < measurement.blocks.values.size()) row["blocks"] = measurement.blocks.values[i];
    if (measurement.exponent) row["exponent"] = *measurement.exponent;
    rows.push_back(std::move(row));
  }
}

/// A run that failed leaves its measurement without times, and so not sound.
void read_repetition(const ordered_json& row, Benchmark& benchmark) {
  const auto program = row.at("program").get<std::string>();
  auto series = std::ranges::find(benchmark.series, program, &Series::program);
  if (series == benchmark.series.end())
    series = benchmark.series.insert(series,
                                     {program, std::vector<Measurement>(benchmark.inputs.size())});
  const auto input = benchmark.find(row.at("input_digest").get<std::string>());
  if (!input) fail("a run names an input that the file lacks");
  if (row.value("error_occurred", false)) return;
  Measurement& measurement = series->measurements[*input];
  measurement.seconds.values.push_back(row.at("cpu_time").get<double>() / milliseconds_per_second);
  if (row.contains("blocks")) measurement.blocks.values.push_back(row["blocks"].get<double>());
}

Benchmark parse_saved(const ordered_json& json, const gen::Format* format) {
  const ordered_json& ours = json.at("context").at("lockstep");
  if (ours.at("version") != saved_version) fail("another version of lockstep wrote it");
  Benchmark benchmark{.seed = ours.at("seed").get<std::uint64_t>(),
                      .recipes = ours.at("recipes").get<std::uint64_t>()};
  for (const ordered_json& each : ours.at("inputs")) {
    BenchInput& input = benchmark.inputs.emplace_back();
    each.at("name").get_to(input.name);
    each.at("seed").get_to(input.seed);
    each.at("digest").get_to(input.digest);
    if (!each.contains("recipe")) continue;
    if (format == nullptr) fail("its inputs need a format");
    input.recipe = gen::parse_recipe(*format, input.name, each["recipe"].get<std::string>());
  }
  for (const ordered_json& row : json.at("benchmarks")) read_repetition(row, benchmark);
  return benchmark;
}

}  // namespace

std::string as_saved_benchmark(const Benchmark& benchmark) {
  ordered_json inputs = ordered_json::array();
  ordered_json rows = ordered_json::array();
  for (std::size_t i = 0; i < benchmark.inputs.size(); ++i) {
    const BenchInput& input = benchmark.inputs[i];
    if (input.is_inherited) continue;
    inputs.push_back({{"name", input.name}, {"seed", input.seed}, {"digest", input.digest}});
    if (input.recipe) inputs.back()["recipe"] = gen::to_toml(*input.recipe);
    for (const Series& series : benchmark.series) {
      if (!series.is_baseline) add_repetitions(series, input, series.measurements[i], rows);
    }
  }
  const ordered_json ours = {{"version", saved_version},
                             {"seed", benchmark.seed},
                             {"recipes", benchmark.recipes},
                             {"inputs", inputs}};
  const ordered_json json = {{"context", {{"executable", "lockstep"}, {"lockstep", ours}}},
                             {"benchmarks", rows}};
  return json.dump(2, ' ', true, ordered_json::error_handler_t::replace) + '\n';
}

bool is_saved_benchmark(std::string_view text) {
  const auto json = ordered_json::parse(text, nullptr, false);
  return json.contains("context") && json["context"].contains("lockstep");
}

Benchmark read_saved_benchmark(const fs::path& file, const gen::Format* format) {
  const std::string text = read_file(file);
  if (!is_saved_benchmark(text))
    fail("{} was not written by `lockstep bench --save`", file.string());
  try {
    return parse_saved(ordered_json::parse(text), format);
  } catch (const std::exception& cause) {
    fail("{} cannot be compared with: {}", file.string(), cause.what());
  }
}

}  // namespace lockstep::cli::report
