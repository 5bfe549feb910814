#include "cli/packaging.hpp"

#include "builtin/bundle.hpp"
#include "cli/units.hpp"

namespace lockstep::cli {

Package empty_package(Workspace& workspace, const std::vector<Subtask>& subtasks) {
  const Settings& settings = workspace.settings();
  const auto source_of = [&](const std::optional<Named>& name) {
    return name ? std::optional(workspace.program(*name).source()) : std::nullopt;
  };
  Package package{.name = workspace.name(),
                  .seed = workspace.seed(),
                  .format = workspace.inputs().format(),
                  .narrowings = settings.narrowings,
                  .is_encoded = settings.encoder.has_value(),
                  .comparison = settings.comparison,
                  .conventions = settings.conventions,
                  .checker = source_of(settings.checker),
                  .interactor = source_of(settings.interactor),
                  .checker_flags = settings.checker_flags,
                  .languages = settings.languages,
                  .time_limit = settings.time_limit,
                  .memory_bytes = settings.memory_bytes,
                  .output_bytes = settings.output_bytes,
                  .input_file = settings.input_file,
                  .output_file = settings.output_file};
  package.languages.headers = builtin::library_files();
  if (settings.stack_bytes != settings.memory_bytes) package.stack_bytes = settings.stack_bytes;
  if (settings.validator) package.validators.push_back(*source_of(settings.validator));
  for (const Named& name : settings.more_validators) package.validators.push_back(*source_of(name));
  for (const Subtask& subtask : subtasks) {
    const auto given = std::ranges::find(settings.subtasks, subtask.name, &SubtaskSettings::name);
    package.groups.push_back({subtask.name, subtask.points, subtask.problem.inputs->format(),
                              given == settings.subtasks.end() ? Narrowings{} : given->narrowings});
  }
  for (const std::string extension : {".tex", ".md", ".pdf"}) {
    if (const auto& folder = workspace.folder(); folder && folder->has("statement" + extension))
      package.statements[extension] = folder->read("statement" + extension);
  }
  return package;
}

Words layout_names() {
  Words names;
  for (const Layout& layout : layouts()) names.emplace_back(layout.name);
  return names;
}

const Layout& chosen_layout(const Invocation& invocation) {
  const Words names = layout_names();
  try {
    return layouts()[parse_choice(invocation.word("--to", names[0]), names)];
  } catch (const Error& cause) {
    fail("--to: {}", cause.what());
  }
}

}  // namespace lockstep::cli
