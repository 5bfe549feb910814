#include "cli/options.hpp"

#include "cli/units.hpp"

namespace lockstep::cli {
namespace {

using enum Option::Group;
using enum Option::Arity;

template <auto member>
void set_named(Settings& settings, const Named& value) {
  if (value.text.empty()) fail("expected a file or a program, found nothing");
  settings.*member = value;
}

template <auto member, auto parse>
void set(Settings& settings, const Named& value) {
  settings.*member = parse(value.text);
}

template <auto member>
void set_path(Settings& settings, const Named& value) {
  if (value.text.empty()) fail("expected a path");
  settings.*member = value.home / value.text;
}

template <auto member>
void set_tool(Settings& settings, const Named& value) {
  const bool is_path = value.text.find('/') != std::string::npos;
  settings.languages.*member =
      is_path ? fs::absolute(value.home / value.text).string() : value.text;
}

bool is_on(std::string_view text) { return text == "true"; }
bool is_off(std::string_view text) { return !is_on(text); }
std::uint64_t any_seed(std::string_view text) { return parse_count(text, 0, -1); }
std::uint64_t case_count(std::string_view text) { return parse_count(text, 1, 1'000'000'000'000); }
int job_count(std::string_view text) { return static_cast<int>(parse_count(text, 1, 256)); }
int mutant_count(std::string_view text) { return static_cast<int>(parse_count(text, 0, 10'000)); }
int round_count(std::string_view text) { return static_cast<int>(parse_count(text, 1, 1000)); }

Seconds positive_duration(std::string_view text) {
  if (parse_duration(text) <= Seconds::zero()) fail("this time must be above 0");
  return parse_duration(text);
}

std::string file_name(std::string_view text) {
  if (text.empty() || text == "." || text == ".." || text.find('/') != std::string_view::npos) {
    fail("expected a file name without a folder");
  }
  return std::string(text);
}

void set_conventions(Settings& settings, const Named& value) {
  settings.conventions = static_cast<Conventions>(parse_choice(value.text, {"testlib", "kattis"}));
}

void set_comparison(Settings& settings, const Named& value) {
  settings.comparison.mode = static_cast<Comparison::Mode>(
      parse_choice(value.text, {"tokens", "lines", "exact", "unordered"}));
}

void set_ignoring_case(Settings& settings, const Named& value) {
  settings.comparison.ignores_case = is_on(value.text);
}

void set_tolerance(Settings& settings, const Named& value) {
  settings.comparison.tolerance = parse_real(value.text);
}

void add_narrowing(Settings& settings, const Named& value) {
  const auto [name, range] = parse_narrowing(value.text);
  settings.narrowings[name] = range;
}

void add_compiler_flags(Settings& settings, const Named& value) {
  const auto words = split_words(value.text);
  if (!words) fail("expected plain words, without a shell's syntax");
  for (const std::string& word : *words) {
    const bool names_folder = word.starts_with("-I") && word.size() > 2;
    settings.languages.flags.push_back(
        names_folder ? "-I" + fs::absolute(value.home / word.substr(2)).string() : word);
  }
}

void add_include_folder(Settings& settings, const Named& value) {
  const fs::path folder = value.text.starts_with("~/")
                              ? fs::path(environment_variable("HOME")) / value.text.substr(2)
                              : value.home / value.text;
  if (std::error_code ignored; !fs::is_directory(folder, ignored))
    fail("{} is not a folder", folder.string());
  settings.languages.flags.push_back("-I" + fs::absolute(folder).string());
}

void add_skipped(Settings& settings, const Named& value) { settings.skipped.push_back(value.text); }

using S = Settings;
using L = LanguageOptions;

constexpr auto all_options = std::to_array<Option>({
    {"input-format", problem, one, "FILE", "The .fmt file that describes the input",
     set_named<&S::input_format>},
    {"ref", problem, one, "PROGRAM", "The brute force that says what is right",
     set_named<&S::reference>},
    {"trusted", problem, one, "PROGRAM", "A fast program for where the reference is too slow",
     set_named<&S::trusted>},
    {"gen", problem, one, "PROGRAM", "A generator; its last argument is a seed",
     set_named<&S::generator>},
    {"checker", problem, one, "PROGRAM", "Judges outputs where several are right",
     set_named<&S::checker>},
    {"validator", problem, one, "PROGRAM", "Rejects inputs by rules that the format lacks",
     set_named<&S::validator>},
    {"encode", problem, one, "PROGRAM", "Turns a plain case into the input that programs read",
     set_named<&S::encoder>},
    {"interactor", problem, one, "PROGRAM", "Talks to the program; the input is its secret",
     set_named<&S::interactor>},
    {"conventions", problem, one, "NAME",
     "Of the checker, validator and interactor: testlib (default) or kattis", set_conventions},
    {"compare", problem, one, "MODE", "tokens (default), lines, exact or unordered",
     set_comparison},
    {"ignore-case", problem, flag, "", "Yes matches YES", set_ignoring_case},
    {"tolerance", problem, one, "E", "Numbers match within this, absolute or relative",
     set_tolerance},
    {"set", problem, many, "NAME=RANGE", "Narrow a field: n=100 or n=1..8", add_narrowing},

    {"time-limit", running, one, "TIME", "CPU time (default: scaled to this machine, at least 2s)",
     set<&S::time_limit, positive_duration>},
    {"memory-limit", running, one, "SIZE", "Peak memory (default 256MiB)",
     set<&S::memory_bytes, parse_size>},
    {"stack-limit", running, one, "SIZE", "Stack (default: the memory limit)",
     set<&S::stack_bytes, parse_size>},
    {"output-limit", running, one, "SIZE", "Standard output (default 64MiB)",
     set<&S::output_bytes, parse_size>},
    {"no-sanitize", running, flag, "", "Leave out the build with ASan and UBSan",
     set<&S::sanitize, is_off>},
    {"leaks", running, flag, "", "Count a memory leak as a failure (default: only for machines)",
     set<&S::check_leaks, is_on>},
    {"no-leaks", running, flag, "", "Let even a machine leak", set<&S::check_leaks, is_off>},
    {"input-file", running, one, "NAME", "Programs may read their input from this file",
     set<&S::input_file, file_name>},
    {"output-file", running, one, "NAME", "Programs may write their output to this file",
     set<&S::output_file, file_name>},
    {"cxx", running, one, "COMMAND", "The C++ compiler (default g++)", set_tool<&L::cxx>},
    {"cc", running, one, "COMMAND", "The C compiler (default gcc)", set_tool<&L::cc>},
    {"flags", running, many, "FLAGS", "For C and C++, after -O2 -DONLINE_JUDGE",
     add_compiler_flags},
    {"include", running, many, "DIR", "For C and C++: a folder of your own headers",
     add_include_folder},
    {"python", running, one, "COMMAND", "The interpreter for .py files (default python3)",
     set_tool<&L::python>},

    {"seed", search, one, "N",
     "Decides every case (default: a new one; for suite, verify and bench, 1)",
     set<&S::seed, any_seed>},
    {"search-time", search, one, "TIME", "For each program (default 30s)",
     set<&S::search_time, positive_duration>},
    {"shrink-time", search, one, "TIME", "At most, for each finding (default 60s)",
     set<&S::shrink_time, parse_duration>},
    {"cases", search, one, "N", "Stop after this many; the result depends only on the seed",
     set<&S::cases, case_count>},
    {"jobs", search, one, "N", "Workers (default: one for each core)", set<&S::jobs, job_count>,
     'j'},
    {"shard", search, one, "I/N", "Take the I-th of N parts of the cases, counted from 1",
     set<&S::shard, parse_shard>},
    {"skip", search, many, "STAGE", "Leave out a stage, by its name in the report", add_skipped},
    {"no-adversaries", search, flag, "", "Leave out the problem's stored recipes",
     set<&S::with_stored_recipes, is_off>},
    {"unreached", search, flag, "", "List the lines of C or C++ that no input reached",
     set<&S::find_unreached, is_on>},

    {"mutants", suite, one, "N", "How many mutants measure a suite (default 400)",
     set<&S::most_mutants, mutant_count>},
    {"no-harden", suite, flag, "", "Add no tests against mutants, and no constructions",
     set<&S::hardens, is_off>},

    {"out", output, one, "DIR", "Where results are saved (default lockstep-out)", set_path<&S::out>,
     'o'},
    {"json", output, flag, "", "Print one JSON object", set<&S::json, is_on>},
    {"html", output, one, "FILE", "Write the report as one page", set_path<&S::html>},
    {"junit", output, one, "FILE", "Write the verdicts as JUnit XML", set_path<&S::junit>},

    {"rounds", benchmark, one, "N", "Timed runs of each program on each input (default 5)",
     set<&S::rounds, round_count>},
    {"save", benchmark, one, "FILE", "Write the measurements as Google Benchmark's JSON",
     set_path<&S::save>},
    {"against", benchmark, one, "OLD", "Fail if costlier than this program, or this saved file",
     set_named<&S::against>},
    {"max-regression", benchmark, one, "PERCENT", "How much costlier is allowed (default 25%)",
     set<&S::max_regression, parse_percentage>},
});

Words as_words(const Flags& flags, bool (*is_wanted)(const Option&)) {
  Words words;
  for (const Option& option : all_options) {
    const auto given = flags.find(option.name);
    if (given == flags.end() || !is_wanted(option)) continue;
    for (const std::string& value : given->second) {
      words.push_back(fmt::format("--{}", option.name));
      if (option.arity != flag) words.push_back(value);
    }
  }
  return words;
}

}  // namespace

std::span<const Option> options() { return all_options; }

void apply_flags(const Flags& flags, Settings& settings) {
  for (const Option& option : all_options) {
    const auto given = flags.find(option.name);
    for (const std::string& value : given == flags.end() ? Words{} : given->second) {
      try {
        option.apply(settings, {value});
      } catch (const Error& cause) {
        fail("--{}: {}", option.name, cause.what());
      }
    }
  }
}

Words judging_flags(const Flags& flags) {
  return as_words(
      flags, [](const Option& option) { return option.group <= running && option.name != "gen"; });
}

Words input_flags(const Flags& flags) {
  return as_words(flags, [](const Option& option) {
    return option.name == "input-format" || option.name == "encode" || option.name == "set";
  });
}

}  // namespace lockstep::cli
