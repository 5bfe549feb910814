// What the commands that test programs have in common.
#pragma once

#include "cli/publisher.hpp"

namespace lockstep::cli {

/// Throws Error if the command line names none.
std::vector<Program> named_programs(Workspace& workspace);

/// The problem's own solvers and solutions. Throws Error if it has none.
/// Built-in solvers run as `lockstep solve`, so that a crash or a hang is a verdict like any other.
std::vector<Program> own_programs(Workspace& workspace);

/// Whether the command line or the problem names programs, and each is a machine, which brings its
/// own inputs.
bool tests_only_machines(Workspace& workspace);

/// Throws Error unless there is a format or a generator.
void require_inputs(const Workspace& workspace);

/// Throws Error now if the folder could not be written later: an hour's search must not end in
/// "permission denied".
void require_writable(const fs::path& out);
/// Checks its folder so.
Store writable_store(const Workspace& workspace, std::string_view kind);

/// Builds the programs, puts each through `test`, and hands the results to the publisher.
void examine(Workspace& workspace, const std::vector<Program>& programs, Publisher& publisher,
             const std::function<report::Entry(const Context&, const Program&)>& test);

}  // namespace lockstep::cli
