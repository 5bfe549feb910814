lockstep_library(package
  USES lockstep_judge lockstep_validator nlohmann_json::nlohmann_json yaml-cpp)
file(GLOB package_templates CONFIGURE_DEPENDS package/templates/*)
lockstep_embed(lockstep_package package_templates ${CMAKE_CURRENT_SOURCE_DIR}/package/templates
               ${package_templates})
lockstep_library(. USES lockstep_stress lockstep_package)
# One unit, as each would cost as much again to compile and to lint.
file(GLOB more_sources CONFIGURE_DEPENDS mutants/*.cpp verify/*.cpp)
target_sources(lockstep_suite PRIVATE ${more_sources})
