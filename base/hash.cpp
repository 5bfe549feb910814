#include "base/hash.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace lockstep {

std::uint64_t hash_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string hex_digest(std::string_view bytes) { return fmt::format("{:016x}", hash_of(bytes)); }

}  // namespace lockstep
