// Values as people write them. Each parser throws an Error that holds the cause alone.
#pragma once

#include "cli/settings.hpp"

namespace lockstep::cli {

/// "2", "2s", "500ms", "1.5m", "8h".
Seconds parse_duration(std::string_view text);

/// "256" (MiB), "256MiB", "64KiB", "1GiB". MB and M mean MiB, as they do on judges.
std::size_t parse_size(std::string_view text);

/// "25%" or "25", as 0.25.
double parse_percentage(std::string_view text);

double parse_real(std::string_view text);
std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most);

/// "2/5", counted from 1.
Shard parse_shard(std::string_view text);

/// The place of `text` among `choices`.
std::size_t parse_choice(std::string_view text, const Words& choices);

/// "n=100" as its name and the rest.
std::pair<std::string, std::string> parse_narrowing(std::string_view text);

}  // namespace lockstep::cli
