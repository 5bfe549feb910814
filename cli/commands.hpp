// Each command returns the exit code, or throws what keeps it from its job.
#pragma once

#include "cli/workspace.hpp"

namespace lockstep::cli {

enum ExitCode { nothing_found = 0, failure_found = 1, could_not_run = 2, was_interrupted = 130 };

ExitCode run_stress(const Invocation& invocation);
ExitCode run_fuzz(const Invocation& invocation);
ExitCode run_shrink(const Invocation& invocation);
ExitCode run_replay(const Invocation& invocation);
ExitCode run_worst(const Invocation& invocation);
ExitCode run_suite(const Invocation& invocation);
ExitCode run_gen(const Invocation& invocation);
ExitCode run_validate(const Invocation& invocation);
ExitCode run_solve(const Invocation& invocation);
ExitCode run_bundle(const Invocation& invocation);
ExitCode run_init(const Invocation& invocation);
ExitCode run_list(const Invocation& invocation);

/// Runs `job`. If a helper breaks, its input is saved, and the error says where.
ExitCode with_broken_helpers_saved(Workspace& workspace, const std::function<ExitCode()>& job);

}  // namespace lockstep::cli
