// Every bundle against its problem's baselines, by `lockstep bench`: whole-process CPU time at -O2,
// at n = q = 300000 with an 8 MiB stack.
//
//   baselines_bench [rounds=5] [worst=SECONDS] [plot=FILE.svg]
//
// `worst` is how long to search against each program. Without it, the search goes by counted cost.
#include "bench/shell.hpp"
#include "builtin/problem_files.hpp"

namespace lockstep::bench {
namespace {

struct Contender {
  std::string problem;
  std::string name;
  /// What it is compared with. Empty for a baseline.
  std::string baseline;
  double uniform = 0;
  /// The seconds and the name of its slowest input.
  std::pair<double, std::string> worst;
  std::size_t peak_bytes = 0;

  std::string file() const { return name + ".cpp"; }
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

void take_result(const nlohmann::json& input, const nlohmann::json& result, Contender& each) {
  const std::string name = input.at("input");
  if (!result.contains("seconds")) fail("{} failed on {}", each.name, name);
  const double seconds = result.at("seconds");
  const std::vector<std::string> worst_for = input.at("worst_for");
  // Which rivals it has must not change a program's own figure.
  if (name.starts_with("worst for ") && std::ranges::count(worst_for, each.file()) == 0) return;
  if (name == "uniform") each.uniform = seconds;
  each.worst = std::max(each.worst, {seconds, name});
  each.peak_bytes = std::max(each.peak_bytes, result.at("peak_bytes").get<std::size_t>());
}

/// Times the contenders of one problem.
void time_field(const std::vector<Contender*>& field, const std::string& flags) {
  const Shell shell(std::chrono::hours(2));
  std::string files;
  for (const Contender* each : field) {
    shell(each->baseline.empty() ? fmt::format("cp \"$SRC/bench/baselines/{}\" .", each->file())
                                 : fmt::format("lockstep bundle -p {} --solver {} > {}",
                                               each->problem, each->name, each->file()));
    files += " " + each->file();
  }
  const auto report = nlohmann::json::parse(shell(fmt::format(
      "lockstep bench -p {}{} --flags=-std=c++17 --stack-limit 8MiB --time-limit 60s --json {}",
      field[0]->problem, files, flags)));
  for (const auto& input : report.at("benchmark")) {
    for (std::size_t i = 0; i < field.size(); ++i)
      take_result(input, input.at("results").at(i), *field[i]);
  }
}

std::string plot_of(const std::vector<Contender>& contenders) {
  double longest = 0;
  for (const Contender& each : contenders) longest = std::max(longest, each.worst.first);
  std::string bars;
  int y = 20;
  for (const Contender& each : contenders) {
    y += &each == contenders.data() || (&each - 1)->problem != each.problem ? 32 : 20;
    const double worst = 400 * each.worst.first / longest;
    bars += fmt::format(
        R"svg(<text x="130" y="{0}" text-anchor="end">{1}</text><g fill="{2}" transform="translate(138 {0})">)svg"
        R"(<rect y="-11" width="{3:.1f}" height="14" opacity=".35"/><rect y="-11" width="{4:.1f}" height="14"/></g>)"
        R"(<text x="{5:.1f}" y="{0}">{6:.0f} / {7:.0f}</text>)"
        "\n",
        y, each.baseline.empty() ? each.name : each.problem + " " + each.name,
        each.baseline.empty() ? "#6e7781" : "#1f62c4", worst, 400 * each.uniform / longest,
        144 + worst, 1000 * each.uniform, 1000 * each.worst.first);
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 {0}" font-family="sans-serif" font-size="12">)"
      R"(<rect width="640" height="{0}" fill="#fff"/>)"
      R"(<text x="138" y="24">CPU milliseconds, uniform / worst input. Baselines are grey.</text>)"
      "\n{1}</svg>\n",
      y + 20, bars);
}

void measure(std::map<std::string, std::string> arguments) {
  std::string flags;
  if (arguments.contains("rounds")) flags += " --rounds " + arguments["rounds"];
  if (arguments.contains("worst")) flags += " --search-time " + arguments["worst"];
  std::vector<Contender> contenders = all_contenders();
  for (const std::string& problem : builtin::problem_names()) {
    std::vector<Contender*> field;
    for (Contender& each : contenders) {
      if (each.problem == problem) field.push_back(&each);
    }
    time_field(field, flags);
  }
  for (const Contender& each : contenders) {
    const auto base = std::ranges::find(
        contenders, each.baseline.empty() ? each.name : each.baseline, &Contender::name);
    const auto [worst, input] = each.worst;
    fmt::print(
        "{:<9} {:<17} uniform {:5.0f} ms {:5.2f}x   worst {:5.0f} ms {:5.2f}x {:<16} {:3} MiB   "
        "against {}\n",
        each.problem, each.name, 1000 * each.uniform, base->uniform / each.uniform, 1000 * worst,
        base->worst.first / worst, input, each.peak_bytes / mebibyte, base->name);
  }
  if (arguments.contains("plot")) write_file(arguments["plot"], plot_of(contenders));
}

}  // namespace
}  // namespace lockstep::bench

int main(int argc, char** argv) {
  using namespace lockstep::bench;
  return run_main([&] { measure(named_arguments(argc, argv, {"rounds", "worst", "plot"})); });
}
