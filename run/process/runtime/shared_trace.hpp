// Hooks write straight to memory that the tool shares, so a trace survives a crash or a timeout.
#pragma once

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "protocol.hpp"

namespace lockstep::runtime {

inline Trace unshared_trace;
inline Trace* trace = &unshared_trace;

/// Linked before the fork server, and so runs before it.
__attribute__((constructor(101))) inline void attach_trace() {
  const long address = syscall(SYS_mmap, 0L, sizeof(Trace), PROT_READ | PROT_WRITE, MAP_SHARED,
                               trace_descriptor, 0L);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (address != -1) trace = reinterpret_cast<Trace*>(address);
}

}  // namespace lockstep::runtime
