#pragma once

#include "cli/workspace.hpp"
#include "suite/package/package.hpp"
#include "suite/subtask.hpp"

namespace lockstep::cli {

/// The problem as a package: all but its tests and its solutions. It has a group for each subtask.
Package empty_package(Workspace& workspace, const std::vector<Subtask>& subtasks);

/// What --to may say.
Words layout_names();
const Layout& chosen_layout(const Invocation& invocation);

}  // namespace lockstep::cli
