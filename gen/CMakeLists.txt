lockstep_library(format USES lockstep_base)
lockstep_library(language USES lockstep_format)
lockstep_library(constructs USES lockstep_language)
lockstep_library(recipe USES lockstep_format)
lockstep_library(adversary USES lockstep_recipe)
lockstep_library(mutate USES lockstep_recipe)
lockstep_library(validator USES lockstep_format)
lockstep_embed(lockstep_validator validator_prelude ${CMAKE_CURRENT_SOURCE_DIR}/validator
               ${CMAKE_CURRENT_SOURCE_DIR}/validator/prelude.cpp.in)
