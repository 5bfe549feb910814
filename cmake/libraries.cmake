# Nearly every file needs these, and parsing them once halves the build time.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/common_headers.cpp CONTENT "")
add_library(lockstep_common_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cpp)
target_link_libraries(lockstep_common_headers PRIVATE fmt::fmt)
target_precompile_headers(lockstep_common_headers PRIVATE
  <algorithm> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional>
  <ranges> <set> <span> <sstream> <string> <thread> <unordered_map> <unordered_set> <variant>
  <vector> <fmt/format.h> <fmt/ranges.h>)

# lockstep_library(FOLDER [USES targets...]): the sources of one folder, as lockstep_FOLDER.
# The target exports a directory that holds a link to that folder alone, so a file can include
# only what its target uses: the build itself keeps includes pointing one way.
function(lockstep_library folder)
  cmake_parse_arguments(arg "" "" "USES" ${ARGN})
  cmake_path(ABSOLUTE_PATH folder NORMALIZE OUTPUT_VARIABLE source)
  string(REGEX REPLACE "/$" "" source ${source})
  cmake_path(GET source FILENAME name)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE relative)
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  cmake_path(GET relative PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${source} ${root}/${relative} SYMBOLIC)

  file(GLOB sources CONFIGURE_DEPENDS ${source}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(lockstep_${name} STATIC ${sources})
  target_include_directories(lockstep_${name} PUBLIC ${root})
  target_link_libraries(lockstep_${name} PUBLIC fmt::fmt ${arg_USES})
  target_precompile_headers(lockstep_${name} REUSE_FROM lockstep_common_headers)
endfunction()

# lockstep_embed(TARGET NAME BASE FILES...): makes "NAME.inc" includable in TARGET. It holds one
# {"path from BASE", "content"} initialiser for each file.
function(lockstep_embed target name base)
  set(directory ${PROJECT_BINARY_DIR}/embedded/${name})
  add_custom_command(
    OUTPUT ${directory}/${name}.inc
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=${directory}/${name}.inc -DBASE=${base} "-DFILES=${ARGN}"
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    COMMENT "Embedding ${name}" VERBATIM)
  add_custom_target(embed_${name} DEPENDS ${directory}/${name}.inc)
  if(NOT TARGET embedded)
    add_custom_target(embedded)
  endif()
  add_dependencies(embedded embed_${name})
  add_dependencies(${target} embed_${name})
  target_include_directories(${target} PRIVATE ${directory})
  target_compile_options(${target} PRIVATE -Wno-overlength-strings)
endfunction()
