// The library against a contest-style lazy treap, on a sequence with insert, erase, reverse, range
// affine and range sum modulo 998244353: whole-process CPU time and peak memory at -O2, with
// assertions on. The programs take turns, and a ratio is the median of those of the rounds.
//
//   lazy_bench [rounds=9] [size=500000]
//
// The input is n and q, n values, and q lines of `0 i x` to insert, `1 i` to erase, `2 l r` to
// reverse, `3 l r b c` for x -> bx + c, and `4 l r` to print a sum.
#include "base/random.hpp"
#include "bench/shell.hpp"
#include "builtin/bundle.hpp"

namespace lockstep::bench {
namespace {

/// The size of the baseline's array allows no more.
constexpr int largest_size = 500'000;

struct LazyProgram {
  std::string name;
  std::string source;
  std::vector<double> seconds;
  std::vector<double> speedups;
  std::size_t peak_bytes = 0;
};

/// With n = q = `size`, and each kind of operation, position and value as likely as any other.
std::string uniform_input(int size) {
  constexpr int modulus = 998'244'353;
  Random random(1);
  const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
  std::string text = fmt::format("{0} {0}\n", size);
  for (int done = 0; done < size; ++done) text += fmt::format("{} ", below(modulus));
  for (int done = 0, n = size; done < size; ++done) {
    const int kind = below(5);
    text += fmt::format("\n{}", kind);
    if (kind < 2) {
      text += fmt::format(" {}", below(kind == 0 ? ++n : n--));
    } else {
      const auto [first, last] = std::minmax({below(n), below(n)});
      text += fmt::format(" {} {}", first, last + 1);
    }
    if (kind == 0 || kind == 3) text += fmt::format(" {}", below(modulus));
    if (kind == 3) text += fmt::format(" {}", below(modulus));
  }
  return text + '\n';
}

/// The baseline comes first.
std::vector<LazyProgram> built_programs(const Shell& shell) {
  const fs::path folder = fs::path(LOCKSTEP_SOURCE_DIR) / "bench";
  const std::string library = builtin::bundle_program(read_file(folder / "lazy/library.cpp"));
  std::vector<LazyProgram> programs = {
      {"lazy_treap", read_file(folder / "baselines/lazy_treap.cpp")},
      {"Treap", library},
      {"SplayTree", library}};
  for (const LazyProgram& each : programs) {
    write_file(shell.folder() / (each.name + ".cpp"), each.source);
    shell(fmt::format("g++ -O2 -std=c++17 -DTREE={0} {0}.cpp -o {0} || exit 2", each.name));
  }
  return programs;
}

void measure(std::map<std::string, std::string> arguments) {
  const int rounds = std::stoi(arguments.emplace("rounds", "9").first->second);
  const int size = arguments.contains("size") ? std::stoi(arguments["size"]) : largest_size;
  if (size < 1 || size > largest_size) fail("size must be from 1 to {}", largest_size);
  const Shell shell;
  const std::string input = uniform_input(size);
  std::vector<LazyProgram> programs = built_programs(shell);
  const Limits limits{.time = Seconds(60), .stack_bytes = 8 * mebibyte};
  std::optional<std::string> answer;
  for (int round = 0; round < rounds; ++round) {
    for (LazyProgram& each : programs) {
      const Run run =
          Runner(Launch{.command = {shell.folder() / each.name}}, limits).run({.input = input});
      if (!run.succeeded()) fail("{} {}", each.name, run.ending());
      if (!answer) answer = run.output;
      if (run.output != *answer) fail("{} disagrees with the baseline", each.name);
      each.seconds.push_back(run.cpu.count());
      each.speedups.push_back(programs[0].seconds.back() / run.cpu.count());
      each.peak_bytes = std::max(each.peak_bytes, run.peak_bytes);
    }
  }
  for (const LazyProgram& each : programs) {
    fmt::print("{:<10} {:5.0f} ms {:5.2f}x {:5.1f} MiB\n", each.name, 1000 * median(each.seconds),
               median(each.speedups), static_cast<double>(each.peak_bytes) / mebibyte);
  }
}

}  // namespace
}  // namespace lockstep::bench

int main(int argc, char** argv) {
  using namespace lockstep::bench;
  return run_main([&] { measure(named_arguments(argc, argv, {"rounds", "size"})); });
}
