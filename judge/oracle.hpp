#pragma once

#include <atomic>
#include <mutex>

#include "judge/problem.hpp"

namespace lockstep {

/// Says what is right: the reference while it is affordable, and beyond that the trusted program,
/// which is held to the reference wherever both can answer. Any worker may use it.
class Oracle {
 public:
  explicit Oracle(const Problem& problem) : problem_(problem) {}

  /// Gives the test its answer, if it has none and someone can find it. The reference gets about
  /// `patience`. Throws BrokenHelper.
  void answer(Test& test, Seconds patience, const std::function<bool()>& is_cancelled = {});

  /// What is wrong with `output` as an answer to the answered `test`, if anything.
  std::optional<std::string> objection(const Test& test, std::string_view output) const;

  /// How many of the trusted program's answers were held to the reference's.
  std::uint64_t cross_checks() const { return cross_checks_; }

 private:
  struct Timeout {
    Extent extent;
    Seconds patience;
  };

  bool is_affordable(const Extent& extent, Seconds patience);
  std::optional<std::string> ask_reference(const Test& test, Seconds patience,
                                           const std::function<bool()>& is_cancelled);
  std::optional<std::string> ask_trusted(const Test& test,
                                         const std::function<bool()>& is_cancelled) const;

  const Problem& problem_;
  std::mutex mutex_;
  std::vector<Timeout> timeouts_;
  /// The least time that the reference has needed: its start-up and any tables. 0 until it answers.
  std::atomic<double> overhead_seconds_ = 0;
  std::atomic<std::uint64_t> cross_checks_ = 0;
};

/// Whether a run ended because it asked for more memory than it could get.
bool ran_out_of_memory(const Run& run);

}  // namespace lockstep
