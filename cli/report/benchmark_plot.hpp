#pragma once

#include <mustache.hpp>

#include "fuzz/bench/benchmark.hpp"

namespace lockstep::cli::report {

/// What the page's template needs for a bar for each input and program, all on one scale.
kainjow::mustache::data benchmark_plot(const Benchmark& benchmark);

}  // namespace lockstep::cli::report
