// Linked into a generator, to record its random draws and to replay edited ones. See protocol.hpp.
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>

#include "protocol.hpp"

namespace lockstep::runtime {
namespace {

constexpr std::uint64_t site_slots = 1 << 12;
constexpr std::uint64_t tape_bytes = max_draws * sizeof(Draw);

/// What is left of the replayed draws of one site.
struct Queue {
  const Draw* next;
  const Draw* end;
};

Queue queues[site_slots];
Draw* recorded = nullptr;
std::uint64_t count = 0;
bool has_own_random = false;
std::uint64_t random_state = 0;

Draw* allocate_tape() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<Draw*>(syscall(SYS_mmap, 0L, tape_bytes, PROT_READ | PROT_WRITE,
                                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1L, 0L));
}

void start() {
  recorded = allocate_tape();
  Draw* const given = allocate_tape();
  const long bytes = syscall(SYS_pread64, 0, given, tape_bytes, 0L);
  if (bytes < static_cast<long>(sizeof(Draw))) return;
  has_own_random = true;
  random_state = given[0].value;
  const std::size_t draws = bytes / sizeof(Draw);
  for (const Draw* draw = given + 1; draw < given + draws; ++draw) {
    Queue& queue = queues[draw->site % site_slots];
    queue = {queue.next == nullptr ? draw : queue.next, draw + 1};
  }
}

__attribute__((destructor(101))) void hand_back() {
  syscall(SYS_ftruncate, 0, 0L);
  syscall(SYS_pwrite64, 0, recorded, count * sizeof(Draw), 0L);
}

/// A hash of the last few return addresses, so that the callers of one rnd(l, r) are told apart.
/// The generator is built with frame pointers and at fixed addresses.
std::uint64_t site_of(const void* innermost) {
  const auto* frame = static_cast<void* const*>(innermost);
  constexpr int depth = 5;
  constexpr std::uintptr_t end_of_own_code = 1U << 30;
  std::uint64_t site = 0;
  for (int i = 0; i < depth && reinterpret_cast<std::uintptr_t>(frame[1]) < end_of_own_code; ++i) {
    site = (site + reinterpret_cast<std::uintptr_t>(frame[1])) * 0x9e3779b97f4a7c15;
    auto* const caller = static_cast<void* const*>(frame[0]);
    if (caller <= frame || caller > frame + (1 << 27)) break;
    frame = caller;
  }
  return (site >> 32) % site_slots;
}

/// SplitMix64.
std::uint64_t own_random() {
  std::uint64_t x = random_state += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

std::uint64_t draw_at(std::uint64_t site, std::uint64_t most, std::uint64_t natural) {
  if (recorded == nullptr) start();
  // Replayed values may keep a loop from ever finding the one that it wants.
  if (count == max_draws - 1) syscall(SYS_exit_group, 1);
  std::uint64_t value = natural;
  if (Queue& queue = queues[site]; queue.next != queue.end) {
    value = queue.next++->value;
  } else if (has_own_random) {
    value = most + 1 == 0 ? own_random() : own_random() % (most + 1);
  }
  recorded[count] = {site, most, value < most ? value : most};
  return recorded[count++].value;
}

}  // namespace

extern "C" {

/// A number from 0 to `most`. `natural` is what the generator's own engine drew.
std::uint64_t lockstep_draw(std::uint64_t most, std::uint64_t natural) {
  return draw_at(site_of(__builtin_frame_address(0)), most, natural);
}

// The linker chooses these names.
int __real_rand();
long __real_random();
int __wrap_rand() {
  return static_cast<int>(draw_at(site_of(__builtin_frame_address(0)), RAND_MAX, __real_rand()));
}
long __wrap_random() {
  return static_cast<long>(draw_at(site_of(__builtin_frame_address(0)), RAND_MAX, __real_random()));
}
}

}  // namespace lockstep::runtime
