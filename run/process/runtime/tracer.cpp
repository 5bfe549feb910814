// The hooks that -fsanitize-coverage=trace-pc,trace-cmp calls, for coverage and for cost.
#include "shared_trace.hpp"

namespace lockstep::runtime {
namespace {

inline void compare(void* caller, std::int64_t wanted, std::int64_t seen, bool with_constant) {
  const auto difference = static_cast<std::uint64_t>(seen) - static_cast<std::uint64_t>(wanted);
  const std::uint64_t distance = seen < wanted ? -difference : difference;
  Trace::Comparison& slot =
      trace->comparisons[reinterpret_cast<std::uintptr_t>(caller) / 8 % Trace::comparison_slots];
  // Subtracting 1 makes an empty slot, and an equality, the farthest of all.
  if (distance - 1 < slot.distance - 1) slot = {seen, wanted, distance, with_constant};
}

}  // namespace

// The compilers choose these names.
extern "C" {

void __sanitizer_cov_trace_pc() {
  const auto address = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
  // A call takes at least four bytes.
  Trace::Block& block = trace->blocks[address / 4 % Trace::block_slots];
  block = {block.count + 1, static_cast<std::uint32_t>(address)};
}

#define LOCKSTEP_COMPARISON_HOOKS(bytes, Integer)                     \
  void __sanitizer_cov_trace_cmp##bytes(Integer a, Integer b) {       \
    compare(__builtin_return_address(0), b, a, false);                \
  }                                                                   \
  void __sanitizer_cov_trace_const_cmp##bytes(Integer a, Integer b) { \
    compare(__builtin_return_address(0), a, b, true);                 \
  }
LOCKSTEP_COMPARISON_HOOKS(1, std::uint8_t)
LOCKSTEP_COMPARISON_HOOKS(2, std::int16_t)
LOCKSTEP_COMPARISON_HOOKS(4, std::int32_t)
LOCKSTEP_COMPARISON_HOOKS(8, std::int64_t)

/// `cases` holds their number, their width, and then each of them.
void __sanitizer_cov_trace_switch(std::int64_t value, const std::int64_t* cases) {
  for (std::int64_t i = 0; i < cases[0] && i < 16; ++i) {
    compare(__builtin_return_address(0), cases[2 + i], value, true);
  }
}

void __sanitizer_cov_trace_cmpf(float /*a*/, float /*b*/) {}
void __sanitizer_cov_trace_cmpd(double /*a*/, double /*b*/) {}
}

}  // namespace lockstep::runtime
