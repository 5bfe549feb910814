lockstep_library(. USES lockstep::solvers lockstep_base lockstep_reference)

file(GLOB_RECURSE problem_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/problems/*)
lockstep_embed(lockstep_builtin problems ${PROJECT_SOURCE_DIR}/problems ${problem_files})
file(GLOB_RECURSE solver_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/solvers/*.hpp)
lockstep_embed(lockstep_builtin solver_sources ${PROJECT_SOURCE_DIR}/solvers ${solver_sources})
file(GLOB reference_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/reference/*.?pp)
lockstep_embed(lockstep_builtin reference_sources ${PROJECT_SOURCE_DIR} ${reference_sources})
