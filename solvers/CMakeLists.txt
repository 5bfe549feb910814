add_library(lockstep_solvers INTERFACE)
add_library(lockstep::solvers ALIAS lockstep_solvers)
target_include_directories(lockstep_solvers INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_features(lockstep_solvers INTERFACE cxx_std_17)
