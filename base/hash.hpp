#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lockstep {

std::uint64_t hash_of(std::string_view bytes);

/// XXH3-64 as 16 hexadecimal digits, for file names and manifests.
std::string hex_digest(std::string_view bytes);

}  // namespace lockstep
