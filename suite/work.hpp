// Bounds on effort that go by counts and not by the clock, so that a seed decides a suite's bytes.
#pragma once

#include "judge/context.hpp"

namespace lockstep {

/// A traced run's work, in executed blocks. Clearing memory and printing execute none, so those are
/// added, coarsely.
double work_of(const Run& run);
/// 0 for a program that cannot be traced.
double work_on(const Context& context, const Program& program, const TestCase& test);

/// Uniform input at next to no size, if that is legal.
std::optional<TestCase> tiny_case(const Context& context);

/// `runs`, or fewer if the program does much work on any input, as one that fills a table does.
std::uint64_t affordable_runs(const Context& context, const Program& program, std::uint64_t runs);

}  // namespace lockstep
