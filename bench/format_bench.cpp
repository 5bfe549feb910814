// What generating and validating `array` inputs cost, against a plain scanf loop over the same
// text in the same run, and how time and memory grow up to ten times the problem's limits.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <malloc.h>

#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>

#include "builtin/problem_files.hpp"
#include "gen/constructs/grammar.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"
#include "gen/recipe/generate.hpp"

namespace lockstep::gen {
namespace {

constexpr Value full_size = 300'000;

/// The `array` format with both limits at `size`.
Format array_format(Value size) {
  const std::string text = builtin::problem_files("array").at("input.fmt");
  return parse_format(fmt::format("n:[1, {0}] q:[1, {0}]", size) + text.substr(text.find('\n')));
}

/// Reads the input as a contestant would, and checks nothing.
long scan(std::string& text) {
  std::FILE* file = fmemopen(text.data(), text.size(), "r");
  int kind = 0;
  int a = 0;
  int b = 0;
  int c = 0;
  long fields = std::fscanf(file, "%d %d", &a, &b);
  while (std::fscanf(file, "%d", &kind) == 1) {
    fields += kind == 1   ? std::fscanf(file, "%d %d", &a, &b)
              : kind == 2 ? std::fscanf(file, "%d %d %d", &a, &b, &c)
                          : std::fscanf(file, "%d", &a);
  }
  std::fclose(file);
  return fields;
}

template <class Job>
double cpu_seconds(Job job) {
  const std::clock_t start = std::clock();
  benchmark::DoNotOptimize(job());
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double status_bytes(std::string_view key) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(key)) return 1024 * std::stod(line.substr(key.size()));
  }
  return 0;
}

/// How far `job` raises the resident memory at its peak.
template <class Job>
double peak_bytes(Job job) {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";  // Resets the peak.
  const double before = status_bytes("VmRSS:");
  benchmark::DoNotOptimize(job());
  return status_bytes("VmHWM:") - before;
}

/// Runs the job and the scanf loop in turn, so that a busy machine slows both alike.
void measure(benchmark::State& state, std::size_t (*job)(const Format&, const std::string&)) {
  const Value operations = state.range(0);
  const Format format = array_format(operations);
  std::string text = write(format, generate(format, {}, 1));
  const auto run = [&] { return job(format, text); };
  double ours = 0;
  double scanning = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const double seconds = cpu_seconds(run);
    state.SetIterationTime(seconds);
    ours += seconds;
    scanning += cpu_seconds([&] { return scan(text); });
  }
  state.counters["times_scanf"] = ours / scanning;
  state.counters["ns_per_op"] = 1e9 * ours / static_cast<double>(operations * state.iterations());
  state.counters["bytes_per_op"] = peak_bytes(run) / static_cast<double>(operations);
}

void generating(benchmark::State& state) {
  measure(state, [](const Format& format, const std::string& /*text*/) {
    return write(format, generate(format, {}, 1)).size();
  });
}

void validating(benchmark::State& state) {
  measure(state,
          [](const Format& format, const std::string& text) { return read(format, text).size(); });
}

void up_to_ten_times(benchmark::internal::Benchmark* family) {
  for (const Value factor : {1, 2, 5, 10}) family->Arg(factor * full_size);
  family->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(generating)->Apply(up_to_ten_times);
BENCHMARK(validating)->Apply(up_to_ten_times);

}  // namespace
}  // namespace lockstep::gen
