#include "gen/validator/validator.hpp"

namespace lockstep::gen {

std::string validator_source(const Format& /*format*/) { return "#error Not written yet.\n"; }

}  // namespace lockstep::gen
