// The inputs of a benchmark. Each joins it once, under the first name that this run gives it.
#pragma once

#include "fuzz/bench/benchmark.hpp"
#include "fuzz/stress/outcome.hpp"
#include "fuzz/worst/evolve.hpp"

namespace lockstep {

/// Adds uniform input and the stored adversaries, or one case of a generator.
void add_usual_inputs(const Context& context, Benchmark& benchmark);

/// Searches for the program's worst input, saves it and adds it, with any that the program failed
/// on along the way. For C and C++ source with no bound on the time, counted cost alone steers the
/// search, so an unchanged program gets the same input again.
void add_worst_input(const Context& context, EvolveOptions options, const Store& store,
                     Outcome& outcome, Benchmark& benchmark);

/// Adds those of a saved benchmark. Throws Error if one can no longer be made.
void inherit_inputs(const Context& context, const Benchmark& saved, Benchmark& benchmark);

/// Throws Error unless it comes out as it did before.
TestCase make_again(const Context& context, const BenchInput& input);

}  // namespace lockstep
