lockstep_library(shrink USES lockstep_judge)
lockstep_library(guided USES lockstep_judge)
lockstep_library(worst USES lockstep_judge)
lockstep_library(stress USES lockstep_shrink lockstep_guided lockstep_worst)
lockstep_library(bench USES lockstep_stress)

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
