#include "fuzz/bench/benchmark.hpp"

#include <cmath>

namespace lockstep {

double Samples::median() const {
  std::vector<double> sorted = values;
  std::ranges::sort(sorted);
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

double Samples::spread() const {
  const double middle = median();
  Samples distances;
  for (const double value : values) distances.values.push_back(std::abs(value - middle));
  return distances.median();
}

std::optional<std::size_t> Benchmark::find(const std::string& digest) const {
  const auto found = std::ranges::find(inputs, digest, &BenchInput::digest);
  if (found == inputs.end()) return std::nullopt;
  return found - inputs.begin();
}

}  // namespace lockstep
