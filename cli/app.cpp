// From the command line to a command. The only file that knows CLI11.
#include "cli/app.hpp"

#include <CLI/CLI.hpp>
#include <csignal>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/report/report.hpp"

namespace lockstep::cli {
namespace {

using Group = Option::Group;

struct Command {
  std::string_view name;
  std::string_view summary;
  ExitCode (*run)(const Invocation&);
  /// The options that its help shows, as groups and names. It accepts the other shared ones too.
  std::string_view shown;
  std::string_view examples;
};

constexpr auto commands = std::to_array<Command>({
    {"stress", "Hunt for a failure, shrink it, confirm it, show it", run_stress,
     "Problem Running Search Output",
     "  lockstep stress -p array mine.cpp\n"
     "  lockstep stress --input-format input.fmt --ref brute.cpp mine.cpp\n"
     "  lockstep stress --gen gen.py --ref brute.cpp mine.cpp other.py\n"
     "  lockstep stress --all"},
    {"fuzz", "Run a long libFuzzer campaign, with a corpus that persists", run_fuzz,
     "Problem Running Output seed search-time shrink-time cases jobs shard",
     "  lockstep fuzz -p array mine.cpp --search-time 1h"},
    {"shrink", "Minimise a failing input from anywhere", run_shrink,
     "Problem Running Output shrink-time jobs",
     "  lockstep shrink -p array mine.cpp --input test17.in"},
    {"replay", "Judge programs on saved inputs", run_replay, "Problem Running jobs json html junit",
     "  lockstep replay -p array mine.cpp --input lockstep-out/findings"},
    {"worst", "Search for the legal input that costs a program most", run_worst,
     "Problem Running Output seed search-time cases jobs no-adversaries",
     "  lockstep worst -p array mine.cpp --time-limit 1s"},
    {"suite", "Write a test suite that a judge can load", run_suite,
     "Problem Running Output seed search-time jobs no-adversaries",
     "  lockstep suite -p bubble --to dmoj -o bubble-tests\n"
     "  lockstep suite -p ./mine --to kattis -o package --kill wrong.cpp slow.py"},
    {"gen", "Print one input", run_gen, "input-format gen validator set seed",
     "  lockstep gen -p array --strategy tiny\n"
     "  lockstep gen -p array --strategy rotations --set n=1000 --set q=1000"},
    {"validate", "Say whether inputs are legal, and if not, where and why", run_validate,
     "input-format validator conventions set", "  lockstep validate -p array tests/*.in"},
    {"solve", "Answer standard input", run_solve, "input-format ref trusted",
     "  lockstep solve -p array --solver splay < test.in"},
    {"bundle", "Print a built-in solver as one file to submit", run_bundle, "",
     "  lockstep bundle -p array --solver treap > array.cpp"},
    {"init", "Start a problem folder", run_init, "", "  lockstep init mine"},
    {"list", "List problems, solvers and strategies", run_list, "",
     "  lockstep list\n  lockstep list -p ./mine"},
});

void add_settings(CLI::App& app, const Command& command, Flags& flags) {
  constexpr std::array group_names = {"Problem", "Running", "Search", "Output"};
  const Words shown = *split_words(command.shown);
  for (const Option& option : options()) {
    const std::string name(option.name);
    const std::string group = group_names.at(static_cast<std::size_t>(option.group));
    const bool is_shown = std::ranges::count(shown, group) + std::ranges::count(shown, name) > 0;
    // A report that was asked for must come.
    if (!is_shown && option.group == Group::output && name != "out") continue;
    const std::string names =
        (option.letter == 0 ? "" : fmt::format("-{},", option.letter)) + "--" + name;
    CLI::Option* added = nullptr;
    if (option.arity == Option::Arity::flag) {
      added = app.add_flag_callback(
          names, [&flags, name] { flags[name] = {"true"}; }, std::string(option.help));
    } else {
      added = app.add_option_function<Words>(
                     names, [&flags, name](const Words& values) { flags[name] = values; },
                     std::string(option.help))
                  ->allow_extra_args(false)
                  ->option_text(std::string(option.value_name));
    }
    added->group(is_shown ? group : "");
  }
}

void add_arguments(CLI::App& app, std::string_view name, Invocation& call) {
  const std::string program_help = "A source file, an executable, or a quoted command line";
  if (name == "init") {
    app.add_option("DIR", call.folder, "Where to write it")->required()->option_text(" ");
    return;
  }
  app.add_option("-p,--problem", call.problem,
                 "A built-in problem, or ./DIR (default: the current folder)")
      ->option_text("NAME");
  if (name == "stress" || name == "replay" || name == "fuzz" || name == "shrink" ||
      name == "worst") {
    app.add_option("PROGRAM", call.programs, program_help)
        ->required(name != "stress")
        ->option_text(" ");
  }
  if (name == "stress")
    app.add_flag("--all", call.all, "Test the solvers of every built-in problem");
  if (name == "shrink")
    app.add_option("--input", call.inputs, "The failing input; - for standard input")
        ->required()
        ->allow_extra_args(false)
        ->option_text("FILE");
  if (name == "replay")
    app.add_option("--input", call.inputs, "Inputs, or folders of them")
        ->required()
        ->option_text("PATH...");
  if (name == "suite") {
    app.add_option("--to", call.judge, "plain (default), kattis or dmoj")->option_text("JUDGE");
    app.add_option("--kill", call.programs, "Wrong solutions that the suite must reject")
        ->option_text("PROGRAM...");
    app.add_flag("--keep-all", call.keep_all,
                 "With --kill, also keep the tests that reject none of them");
  }
  if (name == "gen")
    app.add_option("--strategy", call.strategy, "A name from `lockstep list`, or a recipe file")
        ->option_text("NAME");
  if (name == "validate" || name == "solve") {
    app.add_option("FILE", call.inputs, "In place of standard input")
        ->expected(0, name == "solve" ? 1 : -1)
        ->option_text(" ");
  }
  if (name == "validate")
    app.add_flag("--strict", call.strict, "Demand single spaces, LF and a final newline");
  if (name == "solve" || name == "bundle") {
    app.add_option("--solver", call.solver, "reference, treap, splay or fast (default)")
        ->option_text("NAME");
  }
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

ExitCode parse_and_run(const Words& words) {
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
    add_arguments(sub, command.name, call);
    if (command.name != "init") add_settings(sub, command, call.flags);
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

int run(int argc, char** argv) {
  // A full disk or a file size limit should be an error that we can report.
  std::signal(SIGXFSZ, SIG_IGN);
  // Whoever started us may have ignored it, and then no child could be waited for.
  std::signal(SIGCHLD, SIG_DFL);
  const Words words(argv + 1, argv + argc);
  try {
    return parse_and_run(words);
  } catch (const std::exception& error) {
    const std::string message = printable(error.what());
    std::fputs(fmt::format("{} {}\n", Palette(stderr).bad("error:"), message).c_str(), stderr);
    if (std::ranges::count(words, "--json") > 0)
      std::fputs(report::error_as_json(message).c_str(), stdout);
    return could_not_run;
  }
}

}  // namespace lockstep::cli
