lockstep_library(shrink USES lockstep_judge)
lockstep_library(guided USES lockstep_judge)
lockstep_library(worst USES lockstep_judge)
lockstep_library(stress USES lockstep_shrink lockstep_guided lockstep_worst)
lockstep_library(bench USES lockstep_stress)

# Linked statically, so an installed tool fuzzes without clang.
# The glob makes the next build notice a runtime that is installed later.
file(GLOB clang_runtimes CONFIGURE_DEPENDS LIST_DIRECTORIES ON
  /usr/lib/llvm*/lib/clang/*/lib/linux /usr/lib/clang/*/lib/linux
  /usr/lib/clang/*/lib/${CMAKE_SYSTEM_PROCESSOR}-* /usr/lib64/clang/*/lib/linux)
list(SORT clang_runtimes COMPARE NATURAL ORDER DESCENDING)
find_library(LOCKSTEP_LIBFUZZER NAMES_PER_DIR PATHS ${clang_runtimes}
  NAMES clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR} clang_rt.fuzzer_no_main
  DOC "libFuzzer without its main(), or OFF to do without guided fuzzing")
if(LOCKSTEP_LIBFUZZER)
  # The tool refers to it only weakly, which would not make the linker take it.
  target_link_libraries(lockstep_guided PRIVATE ${LOCKSTEP_LIBFUZZER})
  target_link_options(lockstep_guided INTERFACE LINKER:--undefined=LLVMFuzzerRunDriver)
else()
  message(NOTICE "No libFuzzer, so `lockstep fuzz` and the guided stages of `stress` are left out. "
                 "It is in clang's runtime (libclang-rt-dev or compiler-rt).")
endif()

if(LOCKSTEP_FUZZ_TARGETS)
  add_subdirectory(targets)
endif()
