// Linked into C and C++ programs. It forks before their static initialisers, which may already
// read the input, so that each child is as good as a fresh process.
#include <cstdlib>

#include "serve_forks.hpp"

namespace lockstep::runtime {
namespace {

std::int64_t* stack_bytes = nullptr;
std::uintptr_t stack_top = 0;

__attribute__((constructor(101))) void start(int argc, char** argv) {
  if (std::getenv(fork_server_variable) == nullptr) return;
  unsetenv(fork_server_variable);
  stack_top = reinterpret_cast<std::uintptr_t>(argv) & ~std::uintptr_t{4095};
  stack_bytes = serve_forks(argv[argc - 1]);
}

bool stack_reaches(std::uintptr_t depth) {
  unsigned char resident = 0;
  return syscall(SYS_mincore, stack_top - depth, 1L, &resident) == 0;
}

/// The stack's mapping never shrinks, so its extent at exit is the program's deepest point.
__attribute__((destructor(101))) void measure_stack() {
  constexpr std::uintptr_t resolution = 256 << 10;
  if (stack_bytes == nullptr) return;
  for (std::uintptr_t depth = resolution; stack_reaches(depth); depth += resolution) {
    *stack_bytes = static_cast<std::int64_t>(depth);
  }
}

}  // namespace
}  // namespace lockstep::runtime
