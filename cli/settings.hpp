#pragma once

#include "fuzz/stress/search.hpp"
#include "judge/expectation.hpp"

namespace lockstep::cli {

/// A program or a file as the user wrote it, and the folder that its paths start from.
struct Named {
  std::string text;
  fs::path home;
};

struct SubtaskSettings {
  std::string name;
  int points = 0;
  std::map<std::string, std::string> narrowings;
  /// In the problem's folder. Empty means the problem's own format.
  std::string input_format;
  /// The names of the stored recipes that it always gets.
  Words recipes;
};

/// A solution that is meant to fail, or allowed to.
struct FlawedSolution {
  Named program;
  Expectation expected;
};

/// A test that the problem brings: in a file, or as the command that prints it.
struct TestSettings {
  std::string name;
  fs::path input;
  std::optional<Named> generator;
  /// Empty if the reference is to give it.
  fs::path answer;
  /// Empty if it belongs to none, or to whichever it fits.
  std::string subtask;
  bool is_sample = false;
  /// Every validator gets these for this test.
  Words validator_arguments;
};

inline constexpr const char* usual_out = "lockstep-out";

/// What problem.toml and the flags say, the flags winning.
struct Settings {
  std::optional<Named> input_format;
  std::optional<Named> reference;
  std::optional<Named> trusted;
  std::optional<Named> generator;
  std::optional<Named> checker;
  std::optional<Named> validator;
  /// A package may have several, and an input must satisfy them all.
  std::vector<Named> more_validators;
  std::optional<Named> encoder;
  std::optional<Named> interactor;
  /// A Kattis checker or interactor gets these after its three paths.
  Words checker_flags;
  /// The right ones.
  std::vector<Named> solutions;
  std::vector<FlawedSolution> flawed;
  /// What `suite` adds to the tests that it makes.
  std::vector<TestSettings> tests;
  /// The whole suite, if the problem is a judge's package.
  std::vector<TestSettings> packaged_tests;
  Conventions conventions = Conventions::testlib;
  Comparison comparison;
  std::map<std::string, std::string> narrowings;
  std::vector<SubtaskSettings> subtasks;

  std::optional<Seconds> time_limit;
  std::size_t memory_bytes = Limits{}.memory_bytes;
  std::optional<std::size_t> stack_bytes;
  std::size_t output_bytes = Limits{}.output_bytes;
  bool sanitize = true;
  /// By default, only for machines.
  std::optional<bool> check_leaks;
  std::string input_file;
  std::string output_file;
  LanguageOptions languages;

  std::optional<std::uint64_t> seed;
  std::optional<int> jobs;
  std::optional<Seconds> search_time;
  Seconds shrink_time = Budget::shrink_time;
  std::optional<std::uint64_t> cases;
  Shard shard;
  Words skipped;
  bool with_stored_recipes = true;
  bool find_unreached = false;

  fs::path out = usual_out;
  bool json = false;
  fs::path html;
  fs::path junit;

  bool hardens = true;
  int most_mutants = Budget::mutants;

  int rounds = Budget::bench_rounds;
  fs::path save;
  std::optional<Named> against;
  double max_regression = 0.25;

  SearchBounds bounds() const {
    return {.time = search_time.value_or(cases ? forever : Budget::search_time),
            .cases = cases,
            .shard = shard,
            .time_if_thin = search_time ? Seconds::zero() : Budget::thin_search_time};
  }
};

}  // namespace lockstep::cli
