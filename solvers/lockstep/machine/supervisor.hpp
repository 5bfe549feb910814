// Plays cases in a child process, many to a fork, until one fails in any way at all. The parent
// never runs an operation, so each child starts from the same globals.
#pragma once

#include <sys/mman.h>

#include <cmath>

#include "lockstep/machine/child.hpp"
#include "lockstep/machine/player.hpp"

namespace lockstep::internal::machine {

struct Failure {
  Fault fault = Fault::none;
  /// As it was played, up to the step that failed.
  Case cells;
  std::string detail;
  /// For a mismatch: the two values, and the FILE:LINE of `same`.
  std::string actual;
  std::string expected;
  std::string place;
  /// The end of what the process printed.
  std::string output;
  /// Of the case in its batch.
  std::uint64_t index = 0;
  /// It came after other cases in its process, and does not come back alone.
  bool needs_history = false;
};

inline Failure failure_in(const Journal& journal) {
  Failure failure;
  failure.fault = journal.fault;
  failure.cells = journal.written();
  failure.index = journal.index;
  if (journal.fault != Fault::none) failure.detail = journal.detail.get();
  if (journal.fault != Fault::mismatch) return failure;
  failure.actual = journal.actual.get();
  failure.expected = journal.expected.get();
  failure.place = journal.place.get();
  return failure;
}

struct Limits {
  /// For one operation.
  double cpu_seconds = 0;
  std::size_t memory_bytes = 0;
  /// On the clock of `now`. Then the running case is cut short, and no other starts.
  double deadline = INFINITY;
  /// A sanitizer's report takes long to print, and only the last one is read.
  bool wants_report = true;
};

/// Plays the case with this index, and says whether it passed.
using Batch = std::function<bool(Player&, std::uint64_t index)>;

class Supervisor {
 public:
  /// With `in_process` nothing is forked and no limit but the deadline holds, as a debugger likes.
  Supervisor(const Subject& subject, bool in_process)
      : journal_(map_journal()), player_(subject, *journal_), in_process_(in_process) {}
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;
  ~Supervisor() {
    active_journal = nullptr;
    munmap(journal_, mapped_bytes);
  }

  Player& player() { return player_; }
  Totals& totals() const { return journal_->totals; }

  /// Among the cases in [first, last).
  std::optional<Failure> first_failure(std::uint64_t first, std::uint64_t last, const Batch& batch,
                                       const Limits& limits) {
    Journal& journal = *journal_;
    journal.index = first;
    journal.size = 0;
    journal.fault = Fault::none;
    journal.has_finished = false;
    journal.should_stop = false;
    const auto play_all = [&] {
      // The first case is played whatever the time.
      for (std::uint64_t index = first; index < last; ++index) {
        journal.index = index;
        if (!batch(player_, index) || journal.should_stop) break;
        if (in_process_ && now() > limits.deadline) break;
      }
      journal.has_finished = true;
    };
    if (in_process_) play_all();
    Failure failure = in_process_ ? failure_in(journal) : watch(play_all, limits);
    return failure.fault == Fault::none ? std::nullopt : std::optional(std::move(failure));
  }

  /// In a process of its own.
  std::optional<Failure> replay(const Script& script, const Limits& limits) {
    return first_failure(
        0, 1, [&](Player& player, std::uint64_t) { return player.play_script(script); }, limits);
  }

 private:
  static constexpr std::size_t mapped_bytes = sizeof(Journal) + Journal::capacity * sizeof(Cell);
  /// An operation may wait this many times its CPU limit and a little more, for a busy machine.
  static constexpr double wall_factor = 20;
  static constexpr double wall_grace_seconds = 5;
  static constexpr double report_seconds = 20;
  static constexpr double look_seconds = 0.004;

  static Journal* map_journal() {
    void* const memory =
        mmap(nullptr, mapped_bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) fail_system_call("mmap");
    auto* const journal = new (memory) Journal;
    journal->cells = reinterpret_cast<Cell*>(journal + 1);
    return journal;
  }

  /// The line of `output` in which a sanitizer says what it found.
  static std::string sanitizer_line(const std::string& output) {
    for (const char* const marker : {"Sanitizer: ", ": runtime error: "}) {
      const std::size_t at = output.find(marker);
      if (at == std::string::npos) continue;
      const std::size_t start = at + std::strlen(marker);
      const std::string line = output.substr(start, output.find('\n', start) - start);
      return "sanitizer: " + line.substr(0, line.find(" on "));
    }
    return "";
  }

  static std::string ending(int status) {
    if (!WIFSIGNALED(status)) return "exited with code " + std::to_string(WEXITSTATUS(status));
    return std::string("was killed by a signal: ") + strsignal(WTERMSIG(status));
  }

  /// Until the child ends, or is to be killed. Returns the fault that this alone shows.
  std::pair<Fault, std::string> wait_for(Child& child, const Limits& limits) {
    std::uint64_t heartbeat = journal_->heartbeat;
    double beat_cpu = 0;
    double beat_wall = now();
    for (double looked = beat_wall;;) {
      if (const auto status = child.poll_status())
        return {journal_->has_finished ? Fault::none : Fault::crash, ending(*status)};
      if (now() < looked + look_seconds) continue;
      looked = now();
      if (looked > limits.deadline) journal_->should_stop = true;
      if (child.resident_bytes() > limits.memory_bytes)
        return {Fault::memory, "used over " + std::to_string(limits.memory_bytes >> 20) + " MiB"};
      const bool is_reporting = !sanitizer_line(child.output()).empty();
      const bool has_moved = heartbeat != journal_->heartbeat;
      if (is_reporting && (!limits.wants_report || looked > beat_wall + report_seconds))
        return {Fault::sanitizer, ""};
      if (is_reporting) {
        // A sanitizer that recovers would go on for ever.
        journal_->should_stop = true;
      } else if (has_moved) {
        heartbeat = journal_->heartbeat;
        beat_cpu = child.cpu_seconds();
        beat_wall = looked;
      } else if (child.cpu_seconds() - beat_cpu > limits.cpu_seconds ||
                 looked - beat_wall > wall_factor * limits.cpu_seconds + wall_grace_seconds) {
        return {Fault::hang,
                "an operation did not end within " + show(float(limits.cpu_seconds)) + " s"};
      }
    }
  }

  Failure watch(const std::function<void()>& work, const Limits& limits) {
    std::optional<Child> child(std::in_place, work);
    const auto [fault, detail] = wait_for(*child, limits);
    const std::string output = child->output();
    child.reset();
    Failure failure = failure_in(*journal_);
    failure.output = output;
    if (failure.fault != Fault::none) return failure;
    const std::string report = sanitizer_line(output);
    failure.fault = report.empty() ? fault : Fault::sanitizer;
    failure.detail = report.empty() ? detail : report;
    return failure;
  }

  Journal* journal_;
  Player player_;
  bool in_process_;
};

}  // namespace lockstep::internal::machine
