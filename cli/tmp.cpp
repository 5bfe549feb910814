#include "cli/commands.hpp"
namespace lockstep::cli { ExitCode run_suite(const Invocation&) { fail("todo"); } ExitCode run_bundle(const Invocation&) { fail("todo"); } }
