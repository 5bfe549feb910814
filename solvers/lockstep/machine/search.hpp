// The search for a first failure.
#pragma once

#include "lockstep/machine/edit.hpp"
#include "lockstep/machine/options.hpp"
#include "lockstep/machine/supervisor.hpp"

namespace lockstep::internal::machine {

/// Keeps the cases that reached something new, and plays edits of them.
class Guide {
 public:
  /// Plays a short case. Reading the counters costs about as much as that does.
  bool play(Player& player, Random random, std::size_t most_steps) {
    most_steps = std::min(most_steps, longest_kept);
    const bool is_edit = !corpus_.empty() && !random.one_in(4);
    const Script script = is_edit ? edit(random, player.operation_count(), most_steps) : Script();
    const std::size_t length = random_length(random, most_steps);
    Coverage::reset();
    if (!(is_edit ? player.play_script(script) : player.play_random(random, length))) return false;
    if (coverage_.has_grown()) corpus_.push_back(player.journal().written());
    return true;
  }

 private:
  static constexpr std::size_t longest_kept = 256;

  Script edit(Random& random, std::size_t operation_count, std::size_t most_steps) const {
    // The later ones have come furthest.
    Editor editor(corpus_[std::max(random.below(corpus_.size()), random.below(corpus_.size()))]);
    for (std::uint64_t edits = 1 << random.below(4); edits > 0; --edits) {
      if (random.one_in(2) && editor.steps() < most_steps) {
        editor.add_step(random, operation_count);
      } else {
        editor.tweak(random, operation_count);
      }
    }
    return {editor.cells(), random.next() | 1, true};
  }

  Coverage coverage_;
  std::vector<Case> corpus_;
};

class Search {
 public:
  Search(Supervisor& supervisor, const MachineOptions& options, const Limits& limits)
      : supervisor_(supervisor), options_(options), limits_(limits) {}

  /// A failure that comes back in a process of its own. If cases leave something behind, as in a
  /// global random generator, most may not; one of those is returned only if no other is found.
  std::optional<Failure> run() {
    Limits hurried = limits_;
    hurried.deadline = now() + options_.search_time;
    hurried.wants_report = false;
    const Batch batch = [this](Player& player, std::uint64_t index) { return play(player, index); };
    const std::uint64_t count =
        options_.cases / options_.shard_count +
        (options_.shard_index < options_.cases % options_.shard_count ? 1 : 0);
    std::optional<Failure> unconfirmed;
    std::uint64_t alone_until = 0;
    for (std::uint64_t next = 0; next < count && (next == 0 || now() < hurried.deadline);) {
      const std::uint64_t end = next < alone_until ? next + 1 : count;
      std::optional<Failure> failure = supervisor_.first_failure(next, end, batch, hurried);
      next = failure ? failure->index + 1 : end;
      if (!failure) continue;
      if (options_.in_process) return failure;
      if (auto confirmed = confirm(*failure)) return confirmed;
      if (next > alone_until) alone_until = next + cases_alone;
      // A hang that does not come back is put down to the machine.
      if (unconfirmed || failure->fault == Fault::hang) continue;
      unconfirmed = std::move(failure);
      unconfirmed->needs_history = true;
    }
    return unconfirmed;
  }

 private:
  /// After a failure that does not come back, so many cases get a process each.
  static constexpr std::uint64_t cases_alone = 64;
  static constexpr std::uint64_t cases_per_guided = 3;

  bool play(Player& player, std::uint64_t index) {
    Random random(options_.seed, index * options_.shard_count + options_.shard_index);
    if (Coverage::is_available() && index % cases_per_guided == cases_per_guided - 1)
      return guide_.play(player, random, options_.max_operations);
    const std::size_t length = random_length(random, options_.max_operations);
    return player.play_random(random, length);
  }

  std::optional<Failure> confirm(const Failure& failure) {
    const Totals searched = supervisor_.totals();
    std::optional<Failure> again = supervisor_.replay({failure.cells}, limits_);
    supervisor_.totals() = searched;
    return again;
  }

  Supervisor& supervisor_;
  const MachineOptions& options_;
  Limits limits_;
  Guide guide_;
};

}  // namespace lockstep::internal::machine
