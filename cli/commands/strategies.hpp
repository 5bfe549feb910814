// What `gen --strategy` can name.
#pragma once

#include "cli/workspace.hpp"

namespace lockstep::cli {

struct Strategy {
  std::string_view name;
  std::string_view description;
  gen::Recipe (*draw)(const gen::Format& format, Random& random);
};

std::span<const Strategy> general_strategies();

/// `name` is one of the problem's recipes, a general strategy, a construction, or a recipe file.
gen::Recipe recipe_for(const Workspace& workspace, const std::string& name, Random& random);

}  // namespace lockstep::cli
