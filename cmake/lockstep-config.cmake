# What find_package(lockstep) reads.
include(${CMAKE_CURRENT_LIST_DIR}/lockstep-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/add_test.cmake)
