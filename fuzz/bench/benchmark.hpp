// What `bench` measures: each of some programs on each of some inputs.
#pragma once

#include "judge/test_case.hpp"
#include "judge/verdict.hpp"

namespace lockstep {

/// Repeated measurements of one thing. All but `empty` require at least one.
struct Samples {
  std::vector<double> values;

  bool empty() const { return values.empty(); }
  double least() const { return std::ranges::min(values); }
  double most() const { return std::ranges::max(values); }
  double median() const;
  /// The median distance from the median, which one disturbed run does not move.
  double spread() const;
};

/// One program on one input.
struct Measurement {
  /// Unless this is `ok`, the rest says nothing of how quick the program is.
  Verdict verdict = Verdict::ok;
  /// Whether a wrong output would have been noticed at this size.
  bool is_checked = false;
  /// CPU time of the whole process. After a `time_limit`, only when it was stopped.
  Samples seconds;
  /// Executed blocks, for C and C++ source. There are several if the program's counts vary.
  Samples blocks;
  std::size_t peak_bytes = 0;
  /// The k of cost = c * size^k.
  std::optional<double> exponent;

  bool is_sound() const { return verdict == Verdict::ok && !seconds.empty(); }
};

/// An input, by what it takes to make it again.
struct BenchInput {
  std::string name;
  /// None for a generator's.
  std::optional<gen::Recipe> recipe;
  std::uint64_t seed = 0;
  /// Of its text. Inputs of two runs are the same if these are.
  std::string digest;
  /// It is here only because a saved benchmark has it.
  bool is_inherited = false;
  /// The programs whose search ended on it, and where its text is if there are any.
  std::vector<std::string> worst_for;
  fs::path file;
};

/// One program on every input.
struct Series {
  std::string program;
  /// In the order of Benchmark::inputs.
  std::vector<Measurement> measurements;
  /// It is the earlier program that the others are held against.
  bool is_baseline = false;
};

struct Benchmark {
  /// With these two, a search by counted cost finds the same input again.
  std::uint64_t seed = 0;
  std::uint64_t recipes = 0;
  std::vector<BenchInput> inputs;
  std::vector<Series> series;

  /// The place among the inputs of the one with this digest.
  std::optional<std::size_t> find(const std::string& digest) const;
};

}  // namespace lockstep
