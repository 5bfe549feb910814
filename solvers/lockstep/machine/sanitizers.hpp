// What the build's instrumentation offers. Each symbol is weak, and null in a build without it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

// The labels keep these apart from the declarations in the sanitizers' own headers.
extern "C" {
[[gnu::weak]] std::size_t lockstep_allocated_bytes() asm("__sanitizer_get_current_allocated_bytes");
[[gnu::weak]] int lockstep_report_leaks() asm("__lsan_do_recoverable_leak_check");
[[gnu::weak]] extern std::uint8_t lockstep_counters_begin[] asm("__start___sancov_cntrs");
[[gnu::weak]] extern std::uint8_t lockstep_counters_end[] asm("__stop___sancov_cntrs");
}

#ifdef __clang__
#define LOCKSTEP_UNINSTRUMENTED __attribute__((no_sanitize("address", "undefined", "coverage")))
#else
#define LOCKSTEP_UNINSTRUMENTED __attribute__((no_sanitize("address", "undefined")))
#endif

namespace lockstep::internal::machine {

inline bool has_sanitizer_heap() {
  return lockstep_allocated_bytes != nullptr && lockstep_report_leaks != nullptr;
}

/// LeakSanitizer takes milliseconds, so it is asked only after a case that left the heap larger,
/// and less and less often if that keeps being a cache.
class LeakWatch {
 public:
  void start_case() { before_ = has_sanitizer_heap() ? lockstep_allocated_bytes() : 0; }

  /// Prints the sanitizer's report if so.
  bool has_leaked() {
    if (!has_sanitizer_heap() || lockstep_allocated_bytes() <= before_) return false;
    return std::has_single_bit(++growths_) && lockstep_report_leaks() != 0;
  }

 private:
  std::size_t before_ = 0;
  std::uint64_t growths_ = 0;
};

/// The counters of clang's -fsanitize-coverage=inline-8bit-counters.
class Coverage {
 public:
  static bool is_available() { return size() > 0; }

  LOCKSTEP_UNINSTRUMENTED static void reset() {
    for (std::size_t i = 0; i < size(); ++i) lockstep_counters_begin[i] = 0;
  }

  /// Whether since `reset` some edge was taken a new number of times, to a power of two.
  LOCKSTEP_UNINSTRUMENTED bool has_grown() {
    std::uint8_t* const seen = seen_.data();
    const std::size_t count = size();
    bool is_new = false;
    for (std::size_t i = 0; i < count; ++i) {
      const unsigned times = lockstep_counters_begin[i];
      if (times == 0) continue;
      const unsigned bit = 1U << (31 - __builtin_clz(times));
      is_new |= (seen[i] & bit) == 0;
      seen[i] |= bit;
    }
    return is_new;
  }

 private:
  LOCKSTEP_UNINSTRUMENTED static std::size_t size() {
    return reinterpret_cast<std::uintptr_t>(lockstep_counters_end) -
           reinterpret_cast<std::uintptr_t>(lockstep_counters_begin);
  }

  std::vector<std::uint8_t> seen_ = std::vector<std::uint8_t>(size());
};

}  // namespace lockstep::internal::machine

#undef LOCKSTEP_UNINSTRUMENTED
