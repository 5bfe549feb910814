#include "suite/mutants/brood.hpp"

#include <ranges>

#include "base/text.hpp"
#include "run/process/workers.hpp"
#include "suite/mutants/schema.hpp"

namespace lockstep::mutants {
namespace {

/// Each round of compiling drops the mutants that the errors name.
constexpr int most_rounds = 6;
/// How many times the solution's time a mutant may take before it is suspected of hanging.
constexpr double slack = 4;

Words guard_flags(const Program& solution) {
  const bool for_clang = is_clang(solution.source().language.compile[0]);
  // With one line for each error, many fit in a message.
  return {"-O1",
          "-w",
          "-fwrapv",
          "-D_GLIBCXX_ASSERTIONS",
          "-fsanitize=bounds",
          "-fsanitize-undefined-trap-on-error",
          for_clang ? "-fno-caret-diagnostics" : "-fno-diagnostics-show-caret"};
}

/// The lines of `file` that a compiler's words mention.
std::set<int> lines_named(std::string_view words, const std::string& file) {
  std::set<int> lines;
  for (auto at = words.find(file + ':'); at != std::string_view::npos;
       at = words.find(file + ':', at + 1))
    lines.insert(static_cast<int>(std::strtol(&words[at + file.size() + 1], nullptr, 10)));
  return lines;
}

}  // namespace

Brood::Brood(const Context& context, Program solution, std::size_t most)
    : context_(context),
      solution_(std::move(solution)),
      source_(read_file(solution_.source().path)) {
  const Code code(source_);
  const std::vector<Site> sites = sites_of(code);
  site_count_ = sites.size();
  mutants_ = mutants_of(code, sites, most);
  lanes_.resize(mutants_.size());
  for (std::size_t i = 0; i < mutants_.size(); ++i) {
    if (mutants_[i].site) all_.push_back(i);
    if (!mutants_[i].site) own_builds_.emplace(i, alone(i, guard_flags(solution_)));
  }
  context.progress.status(
      fmt::format("building {} of {}", counted(std::ssize(mutants_), "mutant"), solution_.name()));
  for_each_index(own_builds_.size() + 1, context.workers, [&](std::size_t i) {
    unpin_worker();
    if (i == 0) return build_schema(sites);
    std::next(own_builds_.begin(), i - 1)->second.runner(Build::plain);
  });
  for (const auto& [mutant, program] : own_builds_) {
    if (program.runner(Build::plain) != nullptr) all_.push_back(mutant);
  }
}

Program Brood::alone(std::size_t mutant, const Words& flags) const {
  const fs::path path =
      folder_.path() / std::to_string(mutant) / solution_.source().path.filename();
  write_file(path, mutants_[mutant].applied_to(source_));
  return solution_.variant(fmt::format("{}:{}", solution_.name(), diff(mutant).line), path, flags);
}

std::optional<Program> Brood::together(const Selection& mutants) const {
  const std::vector<Selection> all = teams(mutants);
  const auto largest = std::ranges::max_element(all, {}, &Selection::size);
  if (largest == all.end()) return std::nullopt;
  std::string text = source_;
  for (const std::size_t mutant : std::views::reverse(*largest))
    text = mutants_[mutant].applied_to(text);
  const fs::path path = folder_.path() / "together" / solution_.source().path.filename();
  write_file(path, text);
  return solution_.variant("mutants of " + solution_.name(), path, {"-w"});
}

void Brood::build_schema(const std::vector<Site>& sites) {
  const fs::path path = folder_.path() / ("mutants" + solution_.source().path.extension().string());
  for (int round = 0;; ++round) {
    const Schema schema = schema_of(source_, sites, mutants_, all_);
    write_file(path, schema.text);
    schema_ = solution_.variant("the mutants of " + solution_.name(), path, guard_flags(solution_));
    if (schema_->runner(Build::plain) != nullptr) return;
    const std::size_t before = all_.size();
    for (const int line : lines_named(schema_->build_problems()[0], path.filename())) {
      for (auto [at, end] = schema.by_line.equal_range(line); at != end; ++at)
        std::erase(all_, at->second);
    }
    if (all_.size() == before || round == most_rounds)
      throw Unbuildable(fmt::format(
          "no mutants were tried, as the compiler refuses {} with them in it", solution_.name()));
  }
}

std::vector<Selection> Brood::teams(const Selection& suspects) const {
  // At first most mutants fail, and then playing together gains nothing.
  const std::size_t largest = 1 + cases_seen_ * cases_seen_ / 4;
  std::vector<Selection> all;
  for (const std::size_t mutant : suspects) {
    const auto has_room = [&](const Selection& team) {
      const Mutant& latest = mutants_[team.back()];
      return mutants_[mutant].site && latest.site && latest.site != mutants_[mutant].site &&
             lanes_[team.back()] == lanes_[mutant] && team.size() < largest;
    };
    const auto team = std::ranges::find_if(all, has_room);
    (team == all.end() ? all.emplace_back() : *team).push_back(mutant);
  }
  return all;
}

Verdict Brood::verdict_of(const Selection& team, TestCase& test, Seconds time) const {
  std::string switches(site_count_, '\0');
  const Program* program = &*schema_;
  for (const std::size_t mutant : team) {
    if (const auto site = mutants_[mutant].site) switches[*site] = number_at_site(mutants_, mutant);
    if (own_builds_.contains(mutant)) program = &own_builds_.at(mutant);
  }
  try {
    const Attempt attempt{
        .time = time, .deadline = context_.stop, .files = {{switches_file, switches}}};
    return context_.trial().run(*program, test, attempt).verdict;
  } catch (const BrokenHelper&) {
    return Verdict::wrong_answer;  // A checker that crashes on an output has not accepted it.
  }
}

void Brood::sift_team(const Selection& team, TestCase& test, Seconds usual, Sifted& sifted) const {
  // Waiting out the whole limit for each mutant that hangs on a tiny case would take minutes.
  const double share = std::min(1.0, test.extent.total / (4 * Budget::cheap_size));
  const Seconds limit = context_.trial().time_limit().least();
  const Seconds time = Budget::hang_time + slack * usual + (team.size() == 1 ? share : 0) * limit;
  const Verdict verdict = verdict_of(team, test, time);
  if (verdict == Verdict::ok) return;
  if (team.size() == 1) {
    if (verdict == Verdict::time_limit && time < limit) sifted.cut_short.push_back(team[0]);
    return sifted.failing.push_back(team[0]);
  }
  const std::size_t failures = sifted.failing.size() + sifted.quarrelling.size();
  const auto middle = team.begin() + std::ssize(team) / 2;
  sift_team({team.begin(), middle}, test, usual, sifted);
  sift_team({middle, team.end()}, test, usual, sifted);
  if (sifted.failing.size() + sifted.quarrelling.size() == failures)
    sifted.quarrelling.insert(sifted.quarrelling.end(), middle, team.end());
}

std::optional<Seconds> Brood::run_original(TestCase& test) const {
  Run run = schema_->plain().run(
      {.input = test.text,
       .time = Budget::instrumented_slowdown * context_.trial().time_limit().least(),
       .deadline = context_.stop,
       .files = {{switches_file, ""}}});
  if (!test.answer && context_.trial().compares_outputs())
    test.answer = {.text = std::move(run.output)};
  return run.succeeded() ? std::optional(run.cpu) : std::nullopt;
}

std::map<std::size_t, std::size_t> Brood::sift(Selection& suspects, std::vector<TestCase>& cases) {
  if (suspects.empty()) return {};
  std::vector<std::optional<Seconds>> usual(cases.size());
  for_each_index(cases.size(), context_.workers,
                 [&](std::size_t i) { usual[i] = run_original(cases[i]); });
  const std::vector<Selection> all_teams = teams(suspects);
  cases_seen_ += cases.size();
  std::vector<Sifted> results(cases.size() * all_teams.size());
  for_each_index(results.size(), context_.workers, [&](std::size_t i) {
    const std::size_t index = i / all_teams.size();
    TestCase test = cases[index];
    if (usual[index]) sift_team(all_teams[i % all_teams.size()], test, *usual[index], results[i]);
  });

  std::map<std::size_t, std::size_t> first_failures;
  Selection cut_short;
  std::map<std::size_t, bool> original_passes;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::size_t index = i / all_teams.size();
    const Sifted& result = results[i];
    if (!result.failing.empty() && !original_passes.contains(index))
      original_passes[index] = verdict_of({}, cases[index], Budget::helper_time) == Verdict::ok;
    for (const std::size_t mutant : result.failing) {
      if (original_passes[index] && first_failures.try_emplace(mutant, index).second &&
          std::ranges::count(result.cut_short, mutant) > 0)
        cut_short.push_back(mutant);
    }
    const std::size_t free_lane = std::ranges::max(lanes_) + 1;
    for (const std::size_t mutant : result.quarrelling) lanes_[mutant] = free_lane;
  }
  std::erase_if(suspects, [&](std::size_t mutant) { return first_failures.contains(mutant); });
  acquit_the_merely_slow(cut_short, cases, first_failures);
  return first_failures;
}

void Brood::acquit_the_merely_slow(const Selection& cut_short, const std::vector<TestCase>& cases,
                                   std::map<std::size_t, std::size_t>& failures) const {
  std::vector<Verdict> verdicts(cut_short.size());
  for_each_index(cut_short.size(), context_.workers, [&](std::size_t i) {
    TestCase test = cases[failures.at(cut_short[i])];
    verdicts[i] = verdict_of({cut_short[i]}, test, context_.trial().time_limit().least());
  });
  for (std::size_t i = 0; i < cut_short.size(); ++i) {
    if (verdicts[i] == Verdict::ok) failures.erase(cut_short[i]);
  }
}

}  // namespace lockstep::mutants
