// Vector code that is written once, and compiled both for AVX2 and for any processor.
#pragma once

namespace lockstep {

/// Which of the two a structure uses. `best` asks the processor at run time.
enum class Instructions { best, portable };

namespace internal {

inline constexpr int lane_count = 8;

/// Eight ints at any address. A comparison gives -1 in each lane where it holds, and 0 elsewhere.
// An alias would drop the alignment.
typedef int Lanes
    __attribute__((vector_size(lane_count * sizeof(int)), aligned(alignof(int)), may_alias));

inline Lanes* as_lanes(int* first) { return reinterpret_cast<Lanes*>(first); }
inline const Lanes* as_lanes(const int* first) { return reinterpret_cast<const Lanes*>(first); }

/// Combines all the lanes by halves, which compilers turn into three shuffles.
template <class Combine>
int fold(const Lanes& lanes, Combine combine) {
  using Half = int __attribute__((vector_size(sizeof(Lanes) / 2)));
  Half x = combine(Half{lanes[0], lanes[1], lanes[2], lanes[3]},
                   Half{lanes[4], lanes[5], lanes[6], lanes[7]});
  x = combine(x, Half{x[2], x[3], x[0], x[1]});
  return combine(x, Half{x[1], x[0], x[3], x[2]})[0];
}

inline int sum_of(const Lanes& lanes) {
  return fold(lanes, [](auto a, auto b) { return a + b; });
}

inline int max_of(const Lanes& lanes) {
  return fold(lanes, [](auto a, auto b) { return a > b ? a : b; });
}

#ifdef __x86_64__
/// `flatten` pulls all that `work` calls into this function, and so under its target.
template <class Work>
__attribute__((target("avx2,bmi,bmi2,popcnt"), flatten)) auto with_avx2(Work& work) {
  return work();
}
#endif

template <class Work>
auto with_instructions([[maybe_unused]] Instructions instructions, Work work) {
#ifdef __x86_64__
  if (instructions == Instructions::best && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("bmi2")) {
    return with_avx2(work);
  }
#endif
  return work();
}

}  // namespace internal
}  // namespace lockstep
