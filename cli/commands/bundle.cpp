#include "builtin/bundle.hpp"
#include "builtin/problem_files.hpp"
#include "cli/workspace.hpp"

namespace lockstep::cli {
namespace {

constexpr Argument file_argument{"FILE", Option::Arity::one,
                                 "A C++ program that includes <lockstep/...> headers"};

std::string bundle_of(const fs::path& file) {
  const std::string source = read_file(file);
  try {
    return builtin::bundle_program(source);
  } catch (const Error& error) {
    fail("{}: {}", file.string(), error.what());
  }
}

ExitCode run_bundle(const Invocation& invocation) {
  if (const std::string file = invocation.word(file_argument.name); !file.empty()) {
    print_result(bundle_of(file));
    return nothing_found;
  }
  const Workspace workspace{Setup(invocation)};
  if (!workspace.is_built_in())
    fail("name a program to bundle, or give -p with one of {}",
         fmt::join(builtin::problem_names(), ", "));
  const std::string solver = invocation.word(solver_argument.name, "fast");
  linked_solver(workspace.name(), solver);
  print_result(builtin::bundle(workspace.name(), solver));
  return nothing_found;
}

}  // namespace

Command bundle_command() {
  return {.name = "bundle",
          .summary =
              "Print a program that uses the library, or a built-in solver, as one file to submit",
          .arguments = {file_argument, problem_argument, solver_argument},
          .examples =
              "  lockstep bundle mine.cpp > submit.cpp\n"
              "  lockstep bundle -p array --solver treap > array.cpp",
          .run = run_bundle};
}

}  // namespace lockstep::cli
