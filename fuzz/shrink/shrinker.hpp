#pragma once

#include <functional>
#include <span>
#include <unordered_set>

#include "judge/finding.hpp"

namespace lockstep {

struct ShrinkOptions {
  /// Whether the program fails on a legal input as it did on the first. Workers call it at once.
  std::function<bool(TestCase&)> fails;
  std::function<bool()> should_stop = [] { return false; };
  /// Told of each gain.
  std::function<void(const TestCase&, const ShrinkStep&)> on_gain = [](const TestCase&,
                                                                       const ShrinkStep&) {};
  /// About how many tiny inputs the program can be tried on in a moment.
  int cheap_tries = Budget::cheap_runs;
  int workers = 1;
};

/// The one gate through which every shrinking pass offers its candidates. It holds the best failing
/// input so far, and takes only legal inputs that are simpler: smaller by Format::size_of, then by
/// cells, then by how far the first differing value is from 0.
class Shrinker {
 public:
  Shrinker(const gen::Format& format, gen::Case failing, ShrinkOptions options);

  const gen::Format& format() const { return format_; }
  const ShrinkOptions& options() const { return options_; }
  const gen::Case& best() const { return best_; }
  Wide best_size() const { return best_size_; }
  std::uint64_t gains() const { return gains_; }

  /// Names the pass that the next gains are due to, and gives it a fresh allowance of work.
  void begin(std::string pass);
  /// Whether the pass should stop: time is up, or it has worked long for no real gain.
  bool is_tired() const;
  /// About what one try costs, in cells.
  double cost() const;

  /// Each returns whether the best has changed.
  bool offer(gen::Case candidate);
  bool offer_draft(const gen::Draft& draft);

  /// Tries all of them, simpler or not, on every worker, and takes those that are simpler. Returns
  /// those that fail.
  std::vector<gen::Case> offer_all(std::vector<gen::Case> candidates);

 private:
  bool is_simpler(const gen::Case& candidate) const;
  void accept(gen::Case candidate, const TestCase& test);

  const gen::Format& format_;
  ShrinkOptions options_;
  gen::Case best_;
  Wide best_size_;
  std::unordered_set<std::uint64_t> passed_;
  std::string pass_;
  std::uint64_t tries_ = 0;
  std::uint64_t gains_ = 0;
  /// The work since the cost last fell by a tenth, and what the cost was then.
  double wasted_ = 0;
  double milestone_ = 0;
};

}  // namespace lockstep
