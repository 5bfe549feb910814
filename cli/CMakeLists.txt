find_package(CLI11 REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR mustache.hpp PATH_SUFFIXES kainjow REQUIRED)

lockstep_library(report USES lockstep_bench lockstep_suite nlohmann_json::nlohmann_json)
target_include_directories(lockstep_report SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
file(GLOB pages CONFIGURE_DEPENDS templates/pages/*)
lockstep_embed(lockstep_report pages ${CMAKE_CURRENT_SOURCE_DIR}/templates/pages ${pages})

lockstep_library(. USES lockstep_report lockstep_builtin lockstep_constructs CLI11::CLI11)
file(GLOB package_readers CONFIGURE_DEPENDS packages/*.cpp)
target_sources(lockstep_cli PRIVATE ${package_readers})
target_link_libraries(lockstep_cli PRIVATE pugixml::pugixml)
target_compile_definitions(lockstep_cli PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")

lockstep_library(commands USES lockstep_cli lockstep_draft)
file(GLOB_RECURSE starter CONFIGURE_DEPENDS templates/init/*)
lockstep_embed(lockstep_commands starter ${CMAKE_CURRENT_SOURCE_DIR}/templates/init ${starter})

add_executable(lockstep commands/main.cpp)
target_link_libraries(lockstep PRIVATE lockstep_commands)
add_custom_command(TARGET lockstep POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DTOOL=$<TARGET_FILE:lockstep> -DOUTPUT=${PROJECT_BINARY_DIR}/lockstep.1
          -DDESCRIPTION=${PROJECT_DESCRIPTION} -P ${PROJECT_SOURCE_DIR}/cmake/man_page.cmake)
