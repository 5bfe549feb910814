#pragma once

#include <string>

namespace lockstep {

/// testlib.h with the draws of its `rnd` passed through lockstep_draw. Its include guard then keeps
/// the original out.
std::string recording_testlib(const std::string& original);

}  // namespace lockstep
