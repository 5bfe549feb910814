find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/test_headers.cpp CONTENT "")
add_library(test_headers OBJECT ${PROJECT_BINARY_DIR}/test_headers.cpp)
add_library(test_settings INTERFACE)
target_link_libraries(test_settings INTERFACE GTest::gmock GTest::gtest_main rapidcheck fmt::fmt)
target_include_directories(test_settings INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_settings INTERFACE
  LOCKSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LOCKSTEP_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Tests keep their assertions, and have too little to do for optimising them to pay.
target_compile_options(test_settings INTERFACE -UNDEBUG -O1)
target_link_libraries(test_headers PRIVATE test_settings)
target_precompile_headers(test_headers PRIVATE
  <filesystem> <fmt/format.h> <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h> <rapidcheck/gtest.h>)

# lockstep_test(FOLDER libraries...): one test program, FOLDER_test, from the sources in FOLDER.
include(GoogleTest)
add_custom_target(tests)
function(lockstep_test folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_test ${sources})
  add_dependencies(tests ${folder}_test)
  target_link_libraries(${folder}_test PRIVATE test_settings ${ARGN})
  target_precompile_headers(${folder}_test REUSE_FROM test_headers)
  gtest_discover_tests(${folder}_test NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       TEST_PREFIX ${folder}. PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 600)
endfunction()

lockstep_test(solvers lockstep::solvers lockstep_reference)
lockstep_test(base lockstep_base)
lockstep_test(judge lockstep_judge lockstep_constructs)
lockstep_test(gen lockstep_adversary lockstep_draft lockstep_mutate lockstep_validator)
lockstep_test(fuzz lockstep_bench lockstep_constructs lockstep_builtin)
lockstep_test(suite lockstep_suite)
lockstep_test(cli lockstep_cli nlohmann_json::nlohmann_json yaml-cpp)
add_dependencies(cli_test lockstep)
