#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <utility>

namespace lockstep::targets {

/// Prints the report and aborts, which makes the fuzzing engine save the input.
template <class... Args>
[[noreturn]] void abort_with(fmt::format_string<Args...> report, Args&&... args) {
  fmt::print(stderr, "\nlockstep: {}\n", fmt::format(report, std::forward<Args>(args)...));
  std::abort();
}

}  // namespace lockstep::targets
