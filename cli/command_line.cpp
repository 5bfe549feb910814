// From the command line to a command. The only file that knows CLI11.
#include <CLI/CLI.hpp>
#include <csignal>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/report/report.hpp"

namespace lockstep::cli {
namespace {

using Group = Option::Group;

using Arity = Option::Arity;

/// Makes the parser put what it is given for `names` into `values`, under `key`.
CLI::Option* declare(CLI::App& app, const std::string& names, Arity arity, std::string_view help,
                     std::string_view value_name, Flags& values, const std::string& key) {
  if (arity == Arity::flag)
    return app.add_flag_callback(
        names, [&values, key] { values[key] = {"true"}; }, std::string(help));
  return app
      .add_option_function<Words>(
          names, [&values, key](const Words& words) { values[key] = words; }, std::string(help))
      ->option_text(std::string(value_name));
}

void add_settings(CLI::App& app, const Command& command, Flags& flags) {
  constexpr std::array group_names = {"Problem", "Running", "Search",
                                      "Suite",   "Output",  "Benchmark"};
  const Words shown = *split_words(command.settings);
  for (const Option& option : options()) {
    const std::string name(option.name);
    const std::string group = group_names.at(static_cast<std::size_t>(option.group));
    const bool is_shown = std::ranges::count(shown, group) + std::ranges::count(shown, name) > 0;
    // A report that was asked for must come.
    if (!is_shown && option.group >= Group::output && name != "out") continue;
    const std::string names =
        (option.letter == 0 ? "" : fmt::format("-{},", option.letter)) + "--" + name;
    declare(app, names, option.arity, option.help, option.value_name, flags, name)
        ->allow_extra_args(false)
        ->group(is_shown ? group : "");
  }
}

void add_arguments(CLI::App& app, const Command& command, Invocation& call) {
  for (const Argument& argument : command.arguments) {
    const std::string name(argument.name);
    CLI::Option* const added = declare(app, name, argument.arity, argument.help,
                                       argument.value_name, call.arguments, name);
    added->required(argument.is_required);
    if (argument.arity == Arity::one) added->allow_extra_args(false)->expected(1);
  }
  if (std::ranges::count(command.arguments, problem_argument.name, &Argument::name) > 0)
    add_settings(app, command, call.flags);
}

/// What people guess, and what the option is called.
using Synonym = std::pair<std::string_view, std::string_view>;
constexpr auto synonyms = std::to_array<Synonym>({{"--format", "--input-format"},
                                                  {"--fmt", "--input-format"},
                                                  {"--brute", "--ref"},
                                                  {"--reference", "--ref"},
                                                  {"--generator", "--gen"},
                                                  {"--timeout", "--time-limit"},
                                                  {"--time", "--search-time"},
                                                  {"--iterations", "--cases"},
                                                  {"--output", "--out"}});

/// Rejects a word that nothing took, with the nearest that something would.
void reject_leftovers(const CLI::App& app) {
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    Words known;
    for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    const std::string_view kind = word.starts_with('-')         ? "option"
                                  : app.get_parent() == nullptr ? "command"
                                                                : "argument";
    std::error_code ignored;
    if (kind == "command" && fs::is_regular_file(word, ignored)) {
      fail(
          "`{0}` is a file, and a command comes first, as in `lockstep stress --gen gen.py --ref "
          "brute.cpp {0}`",
          word);
    }
    const std::string name = word.substr(0, word.find('='));
    const auto* const synonym = std::ranges::find(synonyms, name, &Synonym::first);
    fail("unknown {} `{}`{}", kind, word,
         suggestion(synonym == synonyms.end() ? name : std::string(synonym->second), known));
  }
}

ExitCode parse_and_run(const std::vector<Command>& commands, const Words& words) {
  CLI::App app(
      "Finds the smallest input on which a program is wrong, and the one on which it is slowest.",
      "lockstep");
  app.set_version_flag("--version", "lockstep " LOCKSTEP_VERSION);
  app.require_subcommand(0, 1)->allow_extras();
  app.get_formatter()->column_width(28);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.footer(
      "Examples:\n  lockstep stress -p array mine.cpp\n  lockstep init mine\n  lockstep stress "
      "--help\n\n"
      "Exit codes: 0 nothing found, 1 a failure found, 2 could not do the job.");
  Invocation call;
  const Command* chosen = nullptr;
  for (const Command& command : commands) {
    CLI::App& sub = *app.add_subcommand(std::string(command.name), std::string(command.summary))
                         ->group("Commands");
    // Only the command that is named needs its options, and `solve` starts many times a second.
    if (words.empty() || words[0] != command.name) continue;
    chosen = &command;
    sub.footer(fmt::format("Examples:\n{}", command.examples));
    add_arguments(sub, command, call);
  }
  try {
    app.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    return static_cast<ExitCode>(app.exit(request));
  } catch (const CLI::ParseError& error) {
    fail("{}; see `lockstep {}--help`", error.what(), chosen == nullptr ? "" : words[0] + " ");
  }
  reject_leftovers(app);
  if (chosen == nullptr) {
    fmt::print(stderr, "{}", app.help());
    return could_not_run;
  }
  reject_leftovers(*app.get_subcommands().front());
  call.command = chosen->name;
  return chosen->run(call);
}

}  // namespace

int run_command_line(const std::vector<Command>& commands, const Words& words) {
  // A full disk or a file size limit should be an error that we can report.
  std::signal(SIGXFSZ, SIG_IGN);
  // Whoever started us may have ignored it, and then no child could be waited for.
  std::signal(SIGCHLD, SIG_DFL);
  try {
    return parse_and_run(commands, words);
  } catch (const std::exception& error) {
    const std::string message = printable(error.what());
    std::fputs(fmt::format("{} {}\n", Palette(stderr).bad("error:"), message).c_str(), stderr);
    if (std::ranges::count(words, "--json") > 0)
      std::fputs(report::error_as_json(message).c_str(), stdout);
    return dynamic_cast<const Cancelled*>(&error) == nullptr ? could_not_run : was_interrupted;
  }
}

}  // namespace lockstep::cli
