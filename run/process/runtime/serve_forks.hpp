// The fork server's loop. It calls the kernel directly, since contest programs define their own
// `read`, `write`, `fork` and `wait`.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "protocol.hpp"

// This is glibc's own name for fork.
extern "C" pid_t __fork();

namespace lockstep::runtime {

inline void open_streams(const Request& request) {
  for (long stream = 0; stream < 2 && request.streams[stream][0] != 0; ++stream) {
    const long pipe = syscall(SYS_openat, AT_FDCWD, request.streams[stream],
                              stream == STDIN_FILENO ? O_RDONLY : O_WRONLY);
    syscall(SYS_dup3, pipe, stream, 0);
    syscall(SYS_close, pipe);
  }
}

/// Forks once for each request, and replies when that child has ended. Returns only in the
/// children, with the place where one may record its stack use.
inline std::int64_t* serve_forks(char* last_argument) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  auto* const stack_bytes = reinterpret_cast<std::int64_t*>(
      syscall(SYS_mmap, 0L, 4096L, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1L, 0L));
  Request request{};
  while (syscall(SYS_read, control_descriptor, &request, sizeof request) == sizeof request) {
    for (unsigned i = 0; request.argument[0] != 0 && i < sizeof request.argument; ++i) {
      last_argument[i] = request.argument[i];
    }
    *stack_bytes = 0;
    const pid_t child = __fork();
    if (child < 0) break;
    if (child == 0) {
      syscall(SYS_close, control_descriptor);
      syscall(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
      open_streams(request);
      return stack_bytes;
    }
    int status = 0;
    rusage usage{};
    syscall(SYS_wait4, child, &status, 0, &usage);
    const Reply reply{status,
                      (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
                          usage.ru_utime.tv_usec + usage.ru_stime.tv_usec,
                      usage.ru_maxrss, *stack_bytes,
                      syscall(SYS_wait4, -1, nullptr, WNOHANG, nullptr) >= 0};
    syscall(SYS_write, control_descriptor, &reply, sizeof reply);
  }
  syscall(SYS_exit_group, 0);
  __builtin_unreachable();
}

}  // namespace lockstep::runtime
