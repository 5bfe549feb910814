lockstep_library(runner USES Threads::Threads)
lockstep_library(toolchain USES lockstep_runner lockstep_base)
lockstep_library(judge USES lockstep_toolchain lockstep_recipe)
lockstep_library(shrink USES lockstep_judge lockstep_mutate)
lockstep_library(guided USES lockstep_judge lockstep_mutate)
lockstep_library(worst USES lockstep_judge)
lockstep_library(stress USES lockstep_shrink lockstep_guided lockstep_worst)
lockstep_library(suite USES lockstep_stress lockstep_package)

# The runtime is built on the user's machine. Building it here too keeps it under the warnings.
file(GLOB runtime_files CONFIGURE_DEPENDS runner/runtime/*.?pp runner/runtime/*.py)
lockstep_embed(lockstep_toolchain runtime ${CMAKE_CURRENT_SOURCE_DIR}/runner/runtime ${runtime_files})
add_library(lockstep_runtime OBJECT runner/runtime/fork_server.cpp runner/runtime/tracer.cpp)

# Linked statically, so an installed tool fuzzes without clang.
file(GLOB clang_runtimes /usr/lib/llvm-*/lib/clang/*/lib/linux /usr/lib/clang/*/lib/linux)
list(SORT clang_runtimes COMPARE NATURAL ORDER DESCENDING)
find_library(LOCKSTEP_LIBFUZZER clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR} PATHS ${clang_runtimes})
if(LOCKSTEP_LIBFUZZER)
  target_link_libraries(lockstep_guided PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,${LOCKSTEP_LIBFUZZER}>)
else()
  message(STATUS "No libFuzzer, so no guided fuzzing: install libclang-rt-19-dev to get it")
endif()

if(LOCKSTEP_FUZZ_TARGETS)
  add_subdirectory(targets)
endif()
