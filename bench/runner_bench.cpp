// Tiny cases per second against a shell loop, the time to a first counterexample, and the tool's
// own memory under hostile programs. Contenders take turns, and each figure is a median of 5.
#include "base/clock.hpp"
#include "bench/shell.hpp"

namespace lockstep::bench {
namespace {

constexpr int rounds = 5;

double loop_rate(const Shell& shell, const std::string& solution) {
  const Stopwatch watch;
  const std::string cases =
      shell(fmt::format(R"sh(taskset -pc 0 $$ > /dev/null; end=$((${{EPOCHREALTIME/./}} + 1500000))
    for ((i = 0; ${{EPOCHREALTIME/./}} < end; ++i)); do
      ./gen $i > in; ./brute < in > expected; {} < in > actual; cmp -s expected actual
    done; echo $i)sh",
                        solution));
  return std::stod(cases) / watch.elapsed().count();
}

double tool_rate(const Shell& shell, const std::string& arguments, int workers) {
  const auto result = shell.lockstep(
      fmt::format("stress {} --no-sanitize --search-time 1.5 -j{}", arguments, workers),
      workers == 1 ? "taskset -c 0" : "");
  return result.at("cases").get<double>() / result.at("search_seconds").get<double>();
}

void compare_rates(const Shell& shell, const std::string& label, const std::string& command,
                   const std::string& source) {
  const std::string by_format = "-p array --set n=1..8 --set q=10 " + source;
  std::array<std::vector<double>, 4> figures;
  for (int round = 0; round < rounds; ++round) {
    const double loop = loop_rate(shell, command);
    const double one = tool_rate(shell, by_format, 1);
    figures[0].push_back(loop);
    figures[1].push_back(one / loop);
    figures[2].push_back(tool_rate(shell, by_format, 2) / one);
    figures[3].push_back(tool_rate(shell, "--gen gen.cpp --ref brute.cpp " + source, 1) / loop);
  }
  fmt::print(
      "{}: shell loop {:.0f} cases/s; with a format {:.1f}x; with the loop's own programs {:.1f}x; "
      "two workers {:.2f}x one\n",
      label, median(figures[0]), median(figures[1]), median(figures[3]), median(figures[2]));
}

void time_to_counterexample(const Shell& shell) {
  std::vector<double> times;
  for (int seed = 0; seed <= 2 * rounds; ++seed) {
    const Stopwatch watch;
    shell.lockstep(
        fmt::format("stress -p array --seed {} \"$SRC/examples/forgotten_push.cpp\"", seed));
    if (seed > 0) times.push_back(watch.elapsed().count());  // The first fills the cache.
  }
  fmt::print("an everyday bug, found, shrunk and shown: median {:.2f} s, at most {:.2f} s\n",
             median(times), std::ranges::max(times));
}

void memory_under_fire(const Shell& shell) {
  for (const char* const program :
       {"yes", "yes >&2", "cat /dev/urandom", "tail /dev/zero", "sleep 100"}) {
    const std::string peak =
        shell(fmt::format(R"sh(lockstep stress -p array --shrink-time 2 '{}' > report & tool=$!
      while line=$(grep VmHWM /proc/$tool/status 2> /dev/null); do peak=$line; sleep 0.02; done
      set -- $peak; echo -n "$(head -n 1 report | cut -d' ' -f1), tool's peak $(($2 / 1024)) MiB")sh",
                          program));
    fmt::print("{}: {}\n", program, peak);
  }
}

}  // namespace
}  // namespace lockstep::bench

int main() {
  using namespace lockstep::bench;
  return run_main([] {
    const Shell shell;
    shell(R"sh(cp "$SRC"/bench/loop/* "$SRC/bench/baselines/array_splay.cpp" .
      for name in gen brute array_splay; do g++ -O2 -DONLINE_JUDGE $name.cpp -o $name || exit 2; done)sh");
    compare_rates(shell, "C++", "./array_splay", "array_splay.cpp");
    compare_rates(shell, "Python", "/usr/bin/python3 solution.py",
                  "'/usr/bin/python3 solution.py'");
    time_to_counterexample(shell);
    memory_under_fire(shell);
  });
}
