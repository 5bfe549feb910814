// The target of the built-in problem that the build names in LOCKSTEP_PROBLEM.
#include "target.hpp"

namespace lockstep::targets {

Target make_target() { return builtin_target(LOCKSTEP_PROBLEM); }

}  // namespace lockstep::targets
