add_library(lockstep_solvers INTERFACE)
add_library(lockstep::solvers ALIAS lockstep_solvers)
set_target_properties(lockstep_solvers PROPERTIES EXPORT_NAME solvers)
target_include_directories(lockstep_solvers INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>" $<INSTALL_INTERFACE:include>)
target_compile_features(lockstep_solvers INTERFACE cxx_std_17)
