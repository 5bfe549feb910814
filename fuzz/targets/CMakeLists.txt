set(LOCKSTEP_FUZZING_ENGINE -fsanitize=fuzzer CACHE STRING
    "The flag or library that gives the fuzz targets their main()")

add_custom_target(fuzz_targets)

# Only libFuzzer's own mutator looks at traced comparisons, and they take most of a solver's time.
foreach(library IN ITEMS lockstep_builtin lockstep_reference)
  target_compile_options(${library} PRIVATE -fno-sanitize-coverage=trace-cmp)
endforeach()

# Objects, not an archive: libFuzzer refers to the mutator's hooks only weakly.
add_library(lockstep_differential OBJECT
  agreement.cpp differential.cpp target.cpp text_mutator.cpp)
target_link_libraries(lockstep_differential PUBLIC
  lockstep_builtin lockstep_constructs lockstep_mutate)
target_precompile_headers(lockstep_differential REUSE_FROM lockstep_common_headers)

# lockstep_fuzz_target(NAME SOURCE libraries...): the program fuzz_NAME.
function(lockstep_fuzz_target name source)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN} ${LOCKSTEP_FUZZING_ENGINE})
  target_precompile_headers(fuzz_${name} REUSE_FROM lockstep_common_headers)
  add_dependencies(fuzz_targets fuzz_${name})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
endfunction()

# lockstep_fuzz_tests(NAME RUNS [flag]): replays fuzz/corpus/NAME, and fuzzes briefly from it.
function(lockstep_fuzz_tests name runs)
  set(corpus ${PROJECT_SOURCE_DIR}/fuzz/corpus/${name})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_test(NAME fuzz.${name}.replay
           COMMAND fuzz_${name} -runs=0 -artifact_prefix=${folder}/ ${corpus})
  add_test(NAME fuzz.${name}.run
           COMMAND ${CMAKE_COMMAND} -DTARGET=$<TARGET_FILE:fuzz_${name}> -DRUNS=${runs}
                   -DCORPUS=${corpus} -DFOLDER=${folder} -DFLAGS=${ARGN}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/seeded_run.cmake)
  # A skipped input means a stale corpus entry, or a mutator that breaks the format.
  set_tests_properties(fuzz.${name}.replay fuzz.${name}.run PROPERTIES
                       LABELS fuzz TIMEOUT 300 FAIL_REGULAR_EXPRESSION "lockstep: skipped")
endfunction()

foreach(problem IN ITEMS array bookcase bubble)
  lockstep_fuzz_target(${problem} problem.cpp lockstep_differential)
  target_compile_definitions(fuzz_${problem} PRIVATE LOCKSTEP_PROBLEM="${problem}")
  lockstep_fuzz_tests(${problem} 500)
endforeach()

lockstep_fuzz_target(format format.cpp lockstep_constructs lockstep_recipe)
lockstep_fuzz_tests(format 5000 -dict=${CMAKE_CURRENT_SOURCE_DIR}/format.dict)

lockstep_fuzz_target(reader reader.cpp lockstep_builtin lockstep_constructs)
lockstep_fuzz_tests(reader 3000)

lockstep_fuzz_target(broken_tree broken_tree.cpp lockstep_differential)
add_test(NAME fuzz.broken_tree.is_caught
         COMMAND ${CMAKE_COMMAND} -DBROKEN=$<TARGET_FILE:fuzz_broken_tree>
                 -DSOUND=$<TARGET_FILE:fuzz_array> -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}/broken_tree
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_failure.cmake)
set_tests_properties(fuzz.broken_tree.is_caught PROPERTIES LABELS fuzz TIMEOUT 300)
