#include <set>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/given_inputs.hpp"
#include "cli/report/terminal.hpp"
#include "gen/draft/draft.hpp"
#include "gen/format/guesses.hpp"

namespace lockstep::cli {
namespace {

constexpr auto starter_files = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "starter.inc"
});

/// Paths within the folder, and their contents.
using NewFiles = std::vector<std::pair<fs::path, std::string>>;

bool is_occupied(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

/// Writes all or none, and returns a line for each.
std::string write_new_files(const fs::path& folder, const NewFiles& files) {
  for (const auto& [name, content] : files) {
    if (is_occupied(folder / name))
      fail("{} exists already, so nothing was written", (folder / name).string());
  }
  std::string text;
  for (const auto& [name, content] : files) {
    write_file(folder / name, content);
    text += fmt::format("wrote {}\n", (folder / name).lexically_normal().string());
  }
  return text;
}

struct GivenSample {
  fs::path file;
  std::string input;
  std::optional<std::string> answer;
};

std::vector<GivenSample> read_samples(const Words& paths) {
  const GivenInputs given(paths);
  std::vector<GivenSample> samples;
  std::set<fs::path> answers;
  std::size_t bytes = 0;
  for (std::size_t index = 0; index < given.count(); ++index) {
    GivenSample& sample = samples.emplace_back(GivenSample{given.name(index), given.read(index)});
    bytes += sample.input.size();
    if (bytes > drafting::max_samples_bytes)
      fail("the samples hold more than {} MiB; give a few small ones",
           drafting::max_samples_bytes >> 20);
    if (const fs::path file = answer_file_of(sample.file); !file.empty()) {
      sample.answer = read_file(file);
      answers.insert(file.lexically_normal());
    }
  }
  // `--samples test/*` names the answers too.
  std::erase_if(samples, [&](const GivenSample& sample) {
    return answers.contains(sample.file.lexically_normal());
  });
  for (const GivenSample& sample : samples) {
    if (plain_text(sample.input).find_first_not_of(" \t\n") == std::string::npos)
      fail("the sample {} is empty", sample.file.string());
  }
  return samples;
}

/// Those that are not in place already, under numbers that are free.
NewFiles copies_of(const std::vector<GivenSample>& samples, const fs::path& folder) {
  NewFiles files;
  int number = 0;
  const auto path = [&](const char* kind) { return fmt::format("samples/{}.{}", number, kind); };
  for (const GivenSample& sample : samples) {
    std::error_code ignored;
    if (sample.file.extension() == ".in" &&
        fs::equivalent(fs::absolute(sample.file).parent_path(), folder / "samples", ignored))
      continue;
    do {
      ++number;
    } while (is_occupied(folder / path("in")) ||
             std::ranges::any_of(answer_files(folder / path("in")), is_occupied));
    files.emplace_back(path("in"), sample.input);
    if (sample.answer) files.emplace_back(path("ans"), *sample.answer);
  }
  return files;
}

std::string drafted_settings(const drafting::Limits& limits) {
  std::string text =
      "# Every flag of `lockstep stress --help` is also a key here.\n"
      "version = 1\n"
      "input-format = \"input.fmt\"\n";
  if (limits.seconds) text += fmt::format("time-limit = \"{}s\"\n", *limits.seconds);
  if (limits.mebibytes) text += fmt::format("memory-limit = \"{}MiB\"\n", *limits.mebibytes);
  if (limits.tolerance) text += fmt::format("tolerance = {:g}\n", *limits.tolerance);
  return text +
         "\n# ref = \"brute.cpp\"        # A brute force, to compare answers with.\n"
         "# checker = \"checker.cpp\"  # For problems with more than one right answer.\n";
}

std::string indented(const std::vector<std::string_view>& lines, std::string_view margin) {
  std::string text;
  for (const std::string_view line : lines) text += fmt::format("{}{}\n", margin, printable(line));
  return text;
}

std::string what_to_check(const drafting::Drafted& drafted, bool has_statement) {
  using enum drafting::Drafted::Source;
  std::string text;
  if (drafted.shape_from == nothing) {
    text += "- No shape fits the samples, so this one takes any lines. Write the real one.\n";
  } else if (!has_statement) {
    text += "- The shape is the simplest that fits the samples. --statement FILE gives bounds.\n";
  } else if (drafted.shape_from != statement) {
    text += fmt::format("- {} of the shape comes from the samples, not from the statement.\n",
                        drafted.shape_from == both ? "Part" : "All");
  }
  if (drafted.format.find(gen::guess_mark) != std::string::npos)
    text += fmt::format("- Correct each line marked `{}`, and delete its mark.\n", gen::guess_mark);
  const auto list = [&](std::string_view heading, const std::vector<std::string>& sentences) {
    if (!sentences.empty()) text += fmt::format("- {}:\n", heading);
    for (const std::string& sentence : sentences)
      text += fmt::format("    {}\n", shortened(sentence, 200));
  };
  list("Not all of this is in the draft, since a sample breaks it or a format cannot state it",
       drafted.contradicted);
  list("Not understood, so inputs may break it", drafted.unused);
  if (drafted.limits.needs_checker)
    text += "- Several answers may be right. If so, name a checker in problem.toml.\n";
  return text.empty() ? "Compare it with the statement before you trust a finding.\n"
                      : "To check in input.fmt:\n" + text;
}

std::string draft_folder(const fs::path& folder, const Invocation& invocation) {
  const std::vector<GivenSample> samples = read_samples(invocation.words("--samples"));
  const bool has_statement = invocation.has("--statement");
  const std::string statement =
      has_statement ? read_file(invocation.word("--statement"), drafting::max_statement_bytes) : "";
  if (statement.starts_with("%PDF"))
    fail("{} is a PDF; copy its text into a file", invocation.word("--statement"));
  Words inputs;
  for (const GivenSample& sample : samples) inputs.push_back(sample.input);
  const drafting::Drafted drafted = drafting::draft_format(inputs, statement);
  NewFiles files = {{"input.fmt", drafted.format},
                    {"problem.toml", drafted_settings(drafted.limits)}};
  std::ranges::move(copies_of(samples, folder), std::back_inserter(files));
  const std::string written = write_new_files(folder, files);
  const std::string go_there =
      fs::equivalent(folder, ".") ? "" : fmt::format("  {}\n", shell_line({"cd", folder}));
  return fmt::format(
      "{}\n{}\n{}\nLook for crashes, slow cases and wrong answers to the samples:\n{}"
      "  lockstep stress mine.cpp\n"
      "To find other wrong answers, write a brute force and add --ref brute.cpp.\n",
      written, indented(split_lines(drafted.format), "    "), what_to_check(drafted, has_statement),
      go_there);
}

ExitCode run_init(const Invocation& invocation) {
  const fs::path folder = invocation.word("DIR");
  if (invocation.has("--samples")) {
    print_result(draft_folder(folder, invocation));
    return nothing_found;
  }
  if (invocation.has("--statement"))
    fail("--statement needs --samples PATH..., since the draft is checked against them");
  print_result(
      fmt::format("{}\nSee it catch a bug:\n  {}\n  lockstep stress wrong.cpp\n"
                  "Then put your own problem in input.fmt, brute.cpp and samples/.\n",
                  write_new_files(folder, {starter_files.begin(), starter_files.end()}),
                  shell_line({"cd", folder})));
  return nothing_found;
}

}  // namespace

Command init_command() {
  return {.name = "init",
          .summary = "Start a problem folder",
          .arguments = {{.name = "DIR",
                         .arity = Option::Arity::one,
                         .help = "Where to write it",
                         .is_required = true},
                        {"--samples", Option::Arity::many,
                         "Draft the format from these inputs, or folders of them", "PATH..."},
                        {"--statement", Option::Arity::one,
                         "The statement's text, for names, bounds and limits", "FILE"}},
          .examples =
              "  lockstep init mine\n"
              "  lockstep init . --samples test/ --statement statement.txt",
          .run = run_init};
}

}  // namespace lockstep::cli
