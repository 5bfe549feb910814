#pragma once

#include <array>
#include <string_view>

namespace lockstep {

enum class Verdict {
  ok,
  wrong_answer,
  runtime_error,
  sanitizer,
  time_limit,
  memory_limit,
  output_limit
};

constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::array names = {"ok",         "wrong-answer", "runtime-error", "sanitizer",
                                "time-limit", "memory-limit", "output-limit"};
  return names.at(static_cast<std::size_t>(verdict));
}

}  // namespace lockstep
