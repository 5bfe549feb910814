#include "fuzz/shrink/shrinker.hpp"

#include "base/hash.hpp"
#include "gen/format/builder.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

/// What starting a process is worth in cells, and what one pass may spend in vain.
constexpr double cost_of_a_process = 2000;
constexpr double allowance_per_pass = 2e7;

/// 0, 1, -1, 2, -2, and so on.
Wide rank_of(gen::Value value) { return value > 0 ? 2 * Wide{value} - 1 : -2 * Wide{value}; }

}  // namespace

Shrinker::Shrinker(const gen::Format& format, gen::Case failing, ShrinkOptions options)
    : format_(format),
      options_(std::move(options)),
      best_(std::move(failing)),
      best_size_(format.size_of(best_)) {}

double Shrinker::cost() const {
  // A size that adds no cells may cost nothing, or as much as an array of that length.
  const double unseen = std::min(static_cast<double>(best_size_), 1e6) / 2;
  return cost_of_a_process + static_cast<double>(best_.size()) + unseen;
}

void Shrinker::begin(std::string pass) {
  pass_ = std::move(pass);
  wasted_ = 0;
  milestone_ = cost();
}

bool Shrinker::is_tired() const { return wasted_ > allowance_per_pass || options_.should_stop(); }

bool Shrinker::is_simpler(const gen::Case& candidate) const {
  const auto measure = std::pair(format_.size_of(candidate), candidate.size());
  if (measure != std::pair(best_size_, best_.size()))
    return measure < std::pair(best_size_, best_.size());
  return std::ranges::lexicographical_compare(
      candidate, best_, {},
      [](gen::Cell cell) { return std::pair(cell.symbol, rank_of(cell.value)); },
      [](gen::Cell cell) { return std::pair(cell.symbol, rank_of(cell.value)); });
}

bool Shrinker::offer_draft(const gen::Draft& draft) {
  if (is_tired()) return false;
  // Repairing a large case costs too, even if nothing comes of it.
  wasted_ += static_cast<double>(draft.size()) / 4;
  auto repaired = gen::repair(format_, draft);
  return repaired && offer(std::move(*repaired));
}

bool Shrinker::offer(gen::Case candidate) {
  if (is_tired() || !is_simpler(candidate)) return false;
  TestCase test = make_case(format_, candidate);
  const std::uint64_t hash = hash_of(test.text);
  if (passed_.contains(hash)) return false;
  ++tries_;
  wasted_ += cost_of_a_process + static_cast<double>(candidate.size()) +
             std::min(test.extent.total, 1e6) / 2;
  if (!options_.fails(test)) {
    passed_.insert(hash);
    return false;
  }
  accept(std::move(candidate), test);
  return true;
}

std::vector<gen::Case> Shrinker::offer_all(std::vector<gen::Case> candidates) {
  std::vector<TestCase> tests;
  std::erase_if(candidates, [&](const gen::Case& candidate) {
    TestCase test = make_case(format_, candidate);
    if (!passed_.insert(hash_of(test.text)).second) return true;
    tests.push_back(std::move(test));
    return false;
  });
  std::vector<char> fails(tests.size());
  for_each_index(tests.size(), options_.workers, [&](std::size_t i) {
    fails[i] = !options_.should_stop() && options_.fails(tests[i]);
  });
  tries_ += tests.size();
  std::vector<gen::Case> failing;
  for (std::size_t i = 0; i < tests.size(); ++i) {
    if (fails[i] == 0) continue;
    passed_.erase(hash_of(tests[i].cells_text()));
    if (is_simpler(candidates[i])) accept(candidates[i], tests[i]);
    failing.push_back(std::move(candidates[i]));
  }
  return failing;
}

void Shrinker::accept(gen::Case candidate, const TestCase& test) {
  best_ = std::move(candidate);
  best_size_ = format_.size_of(best_);
  ++gains_;
  if (cost() < 0.9 * milestone_) begin(pass_);
  options_.on_gain(test, {pass_, test.extent.total, test.text.size(), tries_});
}

}  // namespace lockstep
