// Every bundle against its problem's baselines: whole-process CPU time at -O2, at n = q = 300000
// with an 8 MiB stack. Contenders take turns, and each time is the median of the rounds.
//
//   baselines_bench [rounds=5] [worst=SECONDS] [plot=FILE.svg]
//
// With `worst`, the inputs include what `lockstep worst` finds in that time against each program.
#include "bench/shell.hpp"
#include "builtin/problem_files.hpp"

namespace lockstep::bench {
namespace {

struct Contender {
  std::string problem;
  std::string name;
  /// What it is compared with. Empty for a baseline.
  std::string baseline;
  std::map<std::string, std::vector<double>> seconds;
  std::size_t peak_bytes = 0;

  double uniform() const { return median(seconds.at("uniform")); }
  std::pair<double, std::string> worst() const {
    std::pair<double, std::string> slowest;
    for (const auto& [input, times] : seconds) slowest = std::max(slowest, {median(times), input});
    return slowest;
  }
};

std::vector<Contender> all_contenders() {
  return {{"array", "array_treap"},
          {"array", "array_splay"},
          {"array", "treap", "array_treap"},
          {"array", "splay", "array_treap"},
          {"array", "fast", "array_treap"},
          {"bookcase", "bookcase_treap"},
          {"bookcase", "bookcase_splay"},
          {"bookcase", "bookcase_fenwick"},
          {"bookcase", "treap", "bookcase_treap"},
          {"bookcase", "splay", "bookcase_splay"},
          {"bookcase", "fast", "bookcase_fenwick"},
          {"bubble", "bubble_fenwick"},
          {"bubble", "treap", "bubble_fenwick"},
          {"bubble", "splay", "bubble_fenwick"},
          {"bubble", "fast", "bubble_fenwick"}};
}

/// Leaves the program as PROBLEM/NAME, with its source beside it.
void build(const Shell& shell, const Contender& each) {
  const std::string source =
      each.baseline.empty()
          ? fmt::format("cat \"$SRC/bench/baselines/{}.cpp\"", each.name)
          : fmt::format("lockstep bundle -p {} --solver {}", each.problem, each.name);
  shell(
      fmt::format("mkdir -p {0}; {1} > {0}/{2}.cpp && g++ -O2 -std=c++17 -DONLINE_JUDGE "
                  "{0}/{2}.cpp -o {0}/{2} || exit 2",
                  each.problem, source, each.name));
}

std::map<std::string, std::string> stored_inputs(const Shell& shell, const std::string& problem) {
  std::vector<std::string> names = {"uniform"};
  for (const auto& [path, text] : builtin::problem_files(problem)) {
    if (path.starts_with("recipes/")) names.push_back(fs::path(path).stem());
  }
  std::map<std::string, std::string> inputs;
  for (const std::string& name : names)
    inputs[name] = shell(fmt::format("lockstep gen -p {} --strategy {} --seed 1", problem, name));
  return inputs;
}

void time_once(const Shell& shell, Contender& each, const std::string& name,
               const std::string& input) {
  const Limits limits{.time = Seconds(60), .stack_bytes = 8 * mebibyte};
  const Run run =
      Runner({.command = {shell.folder() / each.problem / each.name}}, limits)
          .run({.input = input});
  if (!run.succeeded()) fail("{} {} on {}", each.name, run.ending(), name);
  each.seconds[name].push_back(run.cpu.count());
  each.peak_bytes = std::max(each.peak_bytes, run.peak_bytes);
}

/// Times the contenders of one problem.
void time_field(const Shell& shell, const std::vector<Contender*>& field, int rounds,
                const std::string& search_time) {
  const std::string& problem = field[0]->problem;
  const auto inputs = stored_inputs(shell, problem);
  for (int round = 0; round < rounds; ++round) {
    for (const auto& [name, input] : inputs) {
      // Only uniform input needs every round: a whole round takes a minute.
      for (Contender* each : name == "uniform" || round == 0 ? field : std::vector<Contender*>{})
        time_once(shell, *each, name, input);
    }
  }
  for (Contender* each : !search_time.empty() ? field : std::vector<Contender*>{}) {
    const auto result = shell.lockstep(
        fmt::format("worst -p {0} {0}/{1}.cpp --seed 1 --no-sanitize --search-time {2}", problem,
                    each->name, search_time));
    if (result.at("verdict") != "ok")
      fmt::print("`worst` gives {} {} the verdict {}\n", problem, each->name,
                 result.at("verdict").dump());
    time_once(shell, *each, "searched",
              read_file(shell.folder() / result.at("worst_input").get<std::string>()));
  }
}

std::string plot_of(const std::vector<Contender>& contenders) {
  double longest = 0;
  for (const Contender& each : contenders) longest = std::max(longest, each.worst().first);
  std::string bars;
  int y = 20;
  for (const Contender& each : contenders) {
    y += &each == contenders.data() || (&each - 1)->problem != each.problem ? 32 : 20;
    const double worst = 400 * each.worst().first / longest;
    bars += fmt::format(
        R"svg(<text x="130" y="{0}" text-anchor="end">{1}</text><g fill="{2}" transform="translate(138 {0})">)svg"
        R"(<rect y="-11" width="{3:.1f}" height="14" opacity=".35"/><rect y="-11" width="{4:.1f}" height="14"/></g>)"
        R"(<text x="{5:.1f}" y="{0}">{6:.0f} / {7:.0f}</text>)"
        "\n",
        y, each.baseline.empty() ? each.name : each.problem + " " + each.name,
        each.baseline.empty() ? "#6e7781" : "#1f62c4", worst, 400 * each.uniform() / longest,
        144 + worst, 1000 * each.uniform(), 1000 * each.worst().first);
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {0}" font-family="sans-serif" font-size="12">)"
      R"(<rect width="640" height="{0}" fill="#fff"/>)"
      R"(<text x="138" y="24">CPU milliseconds, uniform / worst input. Baselines are grey.</text>)"
      "\n{1}</svg>\n",
      y + 20, bars);
}

void measure(std::map<std::string, std::string> arguments) {
  const Shell shell;
  const int rounds = std::stoi(arguments.emplace("rounds", "5").first->second);
  std::vector<Contender> contenders = all_contenders();
  for (const std::string& problem : builtin::problem_names()) {
    std::vector<Contender*> field;
    for (Contender& each : contenders) {
      if (each.problem == problem) build(shell, *field.emplace_back(&each));
    }
    time_field(shell, field, rounds, arguments["worst"]);
  }
  for (const Contender& each : contenders) {
    const auto base = std::ranges::find(
        contenders, each.baseline.empty() ? each.name : each.baseline, &Contender::name);
    const auto [worst, input] = each.worst();
    fmt::print(
        "{:<9} {:<17} uniform {:5.0f} ms {:5.2f}x   worst {:5.0f} ms {:5.2f}x {:<16} {:3} MiB   "
        "against {}\n",
        each.problem, each.name, 1000 * each.uniform(), base->uniform() / each.uniform(),
        1000 * worst, base->worst().first / worst, input, each.peak_bytes / mebibyte,
        base->name);
  }
  if (arguments.contains("plot")) write_file(arguments["plot"], plot_of(contenders));
}

}  // namespace
}  // namespace lockstep::bench

int main(int argc, char** argv) {
  using namespace lockstep::bench;
  return run_main([&] { measure(named_arguments(argc, argv, {"rounds", "worst", "plot"})); });
}
