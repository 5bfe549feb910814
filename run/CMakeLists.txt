lockstep_library(process USES lockstep_base Threads::Threads)
lockstep_library(toolchain USES lockstep_process)

# The runtime is built on the user's machine. Building it here too keeps it under the warnings.
file(GLOB runtime_files CONFIGURE_DEPENDS process/runtime/*.?pp process/runtime/*.py)
lockstep_embed(lockstep_toolchain runtime ${CMAKE_CURRENT_SOURCE_DIR}/process/runtime ${runtime_files})
file(GLOB runtime_sources CONFIGURE_DEPENDS process/runtime/*.cpp)
add_library(lockstep_runtime OBJECT ${runtime_sources})
set_target_properties(lockstep_runtime PROPERTIES UNITY_BUILD OFF)
target_compile_options(lockstep_runtime PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-sized-deallocation>)
