// Hooks that record how near a program comes to its limits: what it compares an index with, how
// large its sums get under gcc's -ftrapv, how deep its stack goes, and how its hash tables grow.
#include "shared_trace.hpp"

namespace lockstep::runtime {
namespace {

std::uintptr_t first_frame = 0;

inline void gauge(void* caller, std::int64_t a, std::int64_t b) {
  Trace::Gauge& slot =
      trace->gauges[reinterpret_cast<std::uintptr_t>(caller) / 4 % Trace::gauge_slots];
  const std::int64_t sides[] = {a, b};
  for (int side = 0; side < 2; ++side) {
    if (slot.uses == 0 || sides[side] < slot.least[side]) slot.least[side] = sides[side];
    if (slot.uses == 0 || sides[side] > slot.most[side]) slot.most[side] = sides[side];
  }
  ++slot.uses;
}

/// Wraps round, as the plain build most likely does.
template <class Integer>
Integer gauged(void* caller, __int128_t exact) {
  constexpr auto limit = static_cast<std::int64_t>(~std::uint64_t{0} >> (65 - 8 * sizeof(Integer)));
  const __int128_t size = exact < 0 ? -exact : exact;
  gauge(caller, size < limit ? static_cast<std::int64_t>(size) : limit, limit);
  return static_cast<Integer>(exact);
}

void note_table(std::uint64_t buckets, std::uint64_t keys) {
  if (buckets < Trace::least_buckets) return;
  for (Trace::Table& table : trace->tables) {
    if (table.buckets == 0) table = {buckets, keys};
    if (table.buckets == buckets) return;
  }
}

}  // namespace

// The compilers and the linker choose these names.
extern "C" {

void __sanitizer_cov_trace_pc() {
  const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (first_frame == 0) first_frame = frame;
  // A frame that far away is on another thread's stack.
  const std::uint64_t depth = first_frame - frame;
  if (depth > trace->stack_bytes && depth < 1U << 30) trace->stack_bytes = depth;
}

#define LOCKSTEP_GAUGE_HOOKS(bytes, mode, Integer)                          \
  void __sanitizer_cov_trace_cmp##bytes(Integer a, Integer b) {             \
    gauge(__builtin_return_address(0), a, b);                               \
  }                                                                         \
  void __sanitizer_cov_trace_const_cmp##bytes(Integer a, Integer b) {       \
    gauge(__builtin_return_address(0), a, b);                               \
  }                                                                         \
  Integer __addv##mode##3(Integer a, Integer b) {                           \
    return gauged<Integer>(__builtin_return_address(0), __int128_t{a} + b); \
  }                                                                         \
  Integer __subv##mode##3(Integer a, Integer b) {                           \
    return gauged<Integer>(__builtin_return_address(0), __int128_t{a} - b); \
  }                                                                         \
  Integer __mulv##mode##3(Integer a, Integer b) {                           \
    return gauged<Integer>(__builtin_return_address(0), __int128_t{a} * b); \
  }
LOCKSTEP_GAUGE_HOOKS(1, qi, std::int8_t)
LOCKSTEP_GAUGE_HOOKS(2, hi, std::int16_t)
LOCKSTEP_GAUGE_HOOKS(4, si, std::int32_t)
LOCKSTEP_GAUGE_HOOKS(8, di, std::int64_t)

void __sanitizer_cov_trace_switch(std::int64_t /*value*/, const std::int64_t* /*cases*/) {}
void __sanitizer_cov_trace_cmpf(float /*a*/, float /*b*/) {}
void __sanitizer_cov_trace_cmpd(double /*a*/, double /*b*/) {}

/// libstdc++ asks its rehash policy for a bucket count in these two places: on `reserve`, and
/// before an insertion. They are weak, as C programs have neither.
struct Rehash {
  bool is_needed;
  std::uint64_t buckets;
};
[[gnu::weak]] std::uint64_t __real__ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm(
    void*, std::uint64_t);
[[gnu::weak]] Rehash __real__ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm(
    void*, std::uint64_t, std::uint64_t, std::uint64_t);

std::uint64_t __wrap__ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm(void* policy,
                                                                          std::uint64_t wanted) {
  const std::uint64_t buckets =
      __real__ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm(policy, wanted);
  note_table(buckets, 0);
  return buckets;
}

Rehash __wrap__ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm(void* policy,
                                                                        std::uint64_t buckets,
                                                                        std::uint64_t keys,
                                                                        std::uint64_t added) {
  const Rehash rehash = __real__ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm(
      policy, buckets, keys, added);
  if (rehash.is_needed) note_table(rehash.buckets, keys + added);
  return rehash;
}
}

}  // namespace lockstep::runtime
