// The target of the built-in problem that the build names in LOCKSTEP_PROBLEM.
#include "lineup.hpp"

namespace lockstep::targets {

Lineup make_lineup() { return builtin_lineup(LOCKSTEP_PROBLEM); }

}  // namespace lockstep::targets
