// What to say when a filter starves: the constructs that build what it was waiting for.
#pragma once

#include <string>

#include "gen/format/format.hpp"

namespace lockstep::gen {

/// For the error about a validator that rejects nearly everything: one clause, with no final stop,
/// that starts "the format can build" and names the constructs that suit this format.
std::string constructs_to_try(const Format& format);

/// The same for the `where` or `require` on the line that holds `offset`. Empty if there is none.
std::string advice_on_line(const Format& format, std::size_t offset);

}  // namespace lockstep::gen
