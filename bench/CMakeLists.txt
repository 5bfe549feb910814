# Every NAME_bench.cpp here becomes the program NAME_bench. `benchmarks` builds them all.
find_package(benchmark REQUIRED)

add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE
    lockstep_cli benchmark::benchmark_main)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name} PRIVATE
    LOCKSTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LOCKSTEP_BINARY_DIR="${PROJECT_BINARY_DIR}")
  add_dependencies(benchmarks ${name})
endforeach()
