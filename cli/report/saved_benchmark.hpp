// The file of --save: Google Benchmark's JSON, with what it takes to make the inputs again in its
// `context`.
#pragma once

#include "fuzz/bench/benchmark.hpp"

namespace lockstep::cli::report {

/// Leaves out the baseline and the inherited inputs, so that a file does not grow with each save.
std::string as_saved_benchmark(const Benchmark& benchmark);

bool is_saved_benchmark(std::string_view text);

/// `format` may be null. Throws Error if the file is not ours, is damaged, or has a recipe that
/// does not fit the format.
Benchmark read_saved_benchmark(const fs::path& file, const gen::Format* format);

}  // namespace lockstep::cli::report
