// A machine beside RapidCheck's state testing and a raw libFuzzer target, on the 15 bugs of
// machines/bugs, with the same operations and models, at -O2 without sanitizers. Times are of the
// CPU, for whole processes. A bug counts as found if the search fails within two seconds.
//
//   machine_bench [seed=1]
#include <array>
#include <regex>

#include "bench/shell.hpp"

namespace lockstep::bench {
namespace {

constexpr double search_seconds = 2;

struct BuggyClass {
  std::string_view name;
  /// For each bug, from machines/bugs/README.md.
  std::array<int, 3> fewest_known;
};

constexpr auto classes = std::to_array<BuggyClass>({{"treap", {8, 5, 4}},
                                                    {"segtree", {3, 3, 3}},
                                                    {"hashmap", {5, 4, 8}},
                                                    {"heap", {11, 5, 3}},
                                                    {"linkcut", {4, 4, 3}}});

/// Shell commands, with $SEED. Each prints "operations (N)" for a failing case, and at its end,
/// "and N operations".
struct Tester {
  std::string_view name;
  std::string_view build;
  std::string_view search;
  /// It comes after the search.
  std::string_view shrink;
  /// For a second or so, on a class with no bug.
  std::string_view run;
};

constexpr auto testers = std::to_array<Tester>({
    {"machine", "g++ -I$SRC/solvers $FROM/by_machine.cpp -o machine",
     "./machine --seed $SEED --search-time 60 --shrink-time 0",
     "./machine --seed $SEED --search-time 60", "./machine --seed $SEED --cases 50000"},
    {"RapidCheck", "g++ $FROM/by_rapidcheck.cpp -lrapidcheck -o rapid",
     "RC_PARAMS=\"seed=$SEED max_success=1000000 noshrink=1\" ./rapid",
     "RC_PARAMS=\"seed=$SEED max_success=1000000\" ./rapid",
     "RC_PARAMS=\"seed=$SEED max_success=2000\" ./rapid"},
    {"libFuzzer", "clang++-19 -fsanitize=fuzzer $FROM/by_libfuzzer.cpp -o fuzzer",
     "./fuzzer -seed=$SEED -exact_artifact_path=crash",
     "cp crash least; ./fuzzer -seed=$SEED -minimize_crash=1 -runs=50000 -timeout=2 "
     "-exact_artifact_path=least crash; ./fuzzer least",
     "./fuzzer -seed=$SEED -runs=40000"},
});

struct Measured {
  std::string output;
  double seconds = 0;

  /// The least number that the pattern's group matches.
  std::optional<double> least(const char* pattern) const {
    const std::regex regex(pattern);
    std::optional<double> number;
    for (std::sregex_iterator match(output.begin(), output.end(), regex), end; match != end;
         ++match)
      number = std::min(number.value_or(INFINITY), std::stod((*match)[1]));
    return number;
  }
};

class MachineBench {
 public:
  explicit MachineBench(std::string seed) : seed_(std::move(seed)) {
    for (const Tester& tester : testers)
      shell_(fmt::format("FROM=$SRC/bench/machines; {} -std=c++20 -O2 || exit 2", tester.build));
  }

  void compare_on_bugs() const {
    fmt::print("{:<10} {:>6}", "bug", "fewest");
    for (const Tester& tester : testers) fmt::print(" {:>20}", tester.name);
    fmt::print("\n");
    for (const BuggyClass& subject : classes) {
      for (int bug = 1; bug <= 3; ++bug) {
        fmt::print("{:<8} {} {:>6}", subject.name, bug, subject.fewest_known.at(bug - 1));
        for (const Tester& tester : testers) fmt::print(" {:>20}", hunt(tester, subject, bug));
        fmt::print("\n");
      }
    }
  }

  void compare_rates() const {
    fmt::print("\nmillions of operations a second\n");
    for (const BuggyClass& subject : classes) {
      fmt::print("{:<17}", subject.name);
      for (const Tester& tester : testers) {
        const Measured run = measure(tester.run, subject, 0, 20);
        fmt::print(" {:>20.2f}",
                   run.least(R"(and (\d+) operations)").value_or(0) / run.seconds / 1e6);
      }
      fmt::print("\n");
    }
  }

 private:
  /// Each process is ended after `limit` seconds.
  Measured measure(std::string_view command, const BuggyClass& subject, int bug,
                   double limit) const {
    Measured measured{shell_(fmt::format(
        "export SEED={} SUBJECT={} BUG={}; TIMEFORMAT='user %U system %S'\n"
        "{{ time (ulimit -c 0 -t {}; {}); }} 2>&1 | grep -aE 'operations|^user|^time-limit'; true",
        seed_, subject.name, bug, limit, command))};
    measured.seconds = *measured.least(R"(user ([\d.]+))") + *measured.least(R"(system ([\d.]+))");
    return measured;
  }

  /// The time to find it, and the operations left after shrinking.
  std::string hunt(const Tester& tester, const BuggyClass& subject, int bug) const {
    const Measured search = measure(tester.search, subject, bug, search_seconds);
    // Being killed at the limit looks like a crash.
    if (search.seconds > 0.95 * search_seconds) return "not found";
    const auto size = measure(tester.shrink, subject, bug, 10).least(R"(operations \((\d+)\))");
    return fmt::format("{:.3f} s, {:>5}", search.seconds, size ? fmt::to_string(*size) : "crash");
  }

  Shell shell_;
  std::string seed_;
};

}  // namespace
}  // namespace lockstep::bench

int main(int argc, char** argv) {
  using namespace lockstep::bench;
  return run_main([&] {
    auto arguments = named_arguments(argc, argv, {"seed"});
    const MachineBench bench(arguments.try_emplace("seed", "1").first->second);
    bench.compare_on_bugs();
    bench.compare_rates();
  });
}
