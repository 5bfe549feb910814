#pragma once

namespace lockstep::cli {

/// The whole tool. Returns its exit code.
int run(int argc, char** argv);

}  // namespace lockstep::cli
