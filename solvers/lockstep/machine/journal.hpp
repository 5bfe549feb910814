// What a case has done so far. It lives in shared memory, so that it outlasts a crash.
#pragma once

#include <array>
#include <atomic>
#include <cstring>

#include "lockstep/machine/case.hpp"

namespace lockstep::internal::machine {

enum class Fault { none, mismatch, exception, crash, sanitizer, hang, memory };

/// Text of bounded length that owns no pointer.
class Note {
 public:
  void set(std::string_view text) {
    size_ = text.copy(text_.data(), text_.size());
    if (size_ < text.size()) std::memcpy(text_.data() + size_ - 3, "...", 3);
  }
  std::string get() const { return {text_.data(), std::min(size_, text_.size())}; }

 private:
  std::array<char, 2048> text_;
  std::size_t size_ = 0;
};

/// What all the cases since the last reset add up to.
struct Totals {
  static constexpr std::size_t most_operation_kinds = 256;

  std::uint64_t cases = 0;
  std::uint64_t operations = 0;
  /// Calls of `same` and of checks.
  std::uint64_t comparisons = 0;
  /// Steps of a script that were skipped, and its values that were not legal.
  std::uint64_t misfits = 0;
  std::uint64_t longest = 0;
  std::array<bool, most_operation_kinds> has_run{};
};

struct Journal {
  /// Pages are touched only as they fill.
  static constexpr std::size_t capacity = std::size_t{1} << 22;

  Totals totals;
  /// Rises with each operation, so that a hang shows.
  std::atomic<std::uint64_t> heartbeat = 0;
  std::atomic<bool> should_stop = false;
  /// Of the case that is running.
  std::uint64_t index = 0;
  bool has_finished = false;

  Fault fault = Fault::none;
  Note detail;
  Note actual;
  Note expected;
  Note place;

  std::size_t size = 0;
  /// As many as `capacity`, in the same shared memory.
  Cell* cells = nullptr;

  void add(Cell cell) {
    if (size == capacity) throw std::length_error("a case may draw at most 4 million values");
    cells[size++] = cell;
    // The process may die at any instruction of the code that follows.
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  void beat() {
    heartbeat.store(heartbeat.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }
  Case written() const { return {cells, cells + std::min(size, capacity)}; }
};

/// Where `same` reports. Null unless this process is playing cases.
inline Journal* active_journal = nullptr;

}  // namespace lockstep::internal::machine
