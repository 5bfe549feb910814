// What `suite` and `verify` both take from a problem's settings.
#pragma once

#include "cli/workspace.hpp"
#include "suite/suite.hpp"

namespace lockstep::cli {

inline constexpr Argument kill_argument{"--kill", Option::Arity::many,
                                        "Wrong solutions that the suite must reject", "PROGRAM..."};

/// One with no name, if the problem has none.
std::vector<Subtask> subtasks_in(const Workspace& workspace);

/// Those that the problem lists, and then the trusted program, or with neither the reference.
std::vector<Solution> right_solutions(Workspace& workspace);
/// Those that the problem lists, and those of --kill. They have no sanitized build, as on a judge.
std::vector<Solution> flawed_solutions(Workspace& workspace);
void build(Workspace& workspace, const std::vector<Solution>& solutions);

std::vector<StoredTest> stored_tests(Workspace& workspace, const std::vector<TestSettings>& tests);

/// For the problem's default suite. Throws Error if the problem
/// lacks what that takes.
SuiteRequest suite_request(Workspace& workspace, const fs::path& folder);

}  // namespace lockstep::cli
