lockstep_library(. USES ${XXHASH_LIBRARY} tomlplusplus::tomlplusplus)
target_include_directories(lockstep_base SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
