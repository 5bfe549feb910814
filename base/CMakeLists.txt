lockstep_library(. USES ${XXHASH_LIBRARY} tomlplusplus::tomlplusplus)
