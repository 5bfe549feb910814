// Users' text, spelled so that the format language takes it as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lockstep::drafting {

std::string quoted_token(std::string_view token);
/// Bare if that is safe.
std::string spelled_token(std::string_view token);
/// "a, b", each member once.
std::string spelled_set(const std::vector<std::string>& members);
/// "a-z", in quotes.
std::string spelled_alphabet(std::string letters);

}  // namespace lockstep::drafting
