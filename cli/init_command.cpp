#include "cli/commands.hpp"

namespace lockstep::cli {
namespace {

constexpr auto starter_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "starter.inc"
});

}  // namespace

ExitCode run_init(const Invocation& invocation) {
  const fs::path folder = invocation.folder;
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

}  // namespace lockstep::cli
