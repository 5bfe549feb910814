add_library(lockstep_reference STATIC array.cpp bookcase.cpp bubble.cpp)
target_include_directories(lockstep_reference PUBLIC "${PROJECT_SOURCE_DIR}")
