// The fuzzing engine speaks of bytes, and everything else here of text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lockstep::targets {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace lockstep::targets
