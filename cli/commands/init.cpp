#include "cli/command.hpp"
#include "cli/report/terminal.hpp"

namespace lockstep::cli {
namespace {

constexpr auto starter_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "starter.inc"
});

ExitCode run_init(const Invocation& invocation) {
  const fs::path folder = invocation.word("DIR");
  for (const auto& [name, content] : starter_files) {
    if (std::error_code ignored; fs::exists(fs::symlink_status(folder / name, ignored))) {
      fail("{} exists already, so nothing was written", (folder / name).string());
    }
  }
  std::string text;
  for (const auto& [name, content] : starter_files) {
    write_file(folder / name, content);
    text += fmt::format("wrote {}\n", (folder / name).string());
  }
  print_result(
      fmt::format("{}\nSee it catch a bug:\n  {}\n  lockstep stress wrong.cpp\n"
                  "Then put your own problem in input.fmt, brute.cpp and samples/.\n",
                  text, shell_line({"cd", folder})));
  return nothing_found;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Start a problem folder",
          .arguments = {{.name = "DIR",
                         .arity = Option::Arity::one,
                         .help = "Where to write it",
                         .is_required = true}},
          .examples = "  lockstep init mine",
          .run = run_init};
}

}  // namespace lockstep::cli
