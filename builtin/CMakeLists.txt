lockstep_library(. USES lockstep::solvers lockstep_reference)

file(GLOB_RECURSE problem_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/problems/*)
lockstep_embed(lockstep_builtin problems ${PROJECT_SOURCE_DIR}/problems ${problem_files})
