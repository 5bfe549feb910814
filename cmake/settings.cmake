# Compiler settings for everything but the solver library.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# One translation unit for each target builds and lints several times faster.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each target as one file")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 sees faults that cannot happen inside std::string's operator+ and std::map's swap.
  add_compile_options(-Wno-restrict -Wno-dangling-pointer)
else()
  # libstdc++ 12's own stable_sort calls a deprecated function, and clang says so.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(LOCKSTEP_WERROR)
  add_compile_options(-Werror)
endif()

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(_LIBCPP_VERSION version LOCKSTEP_HAS_LIBCXX)
if(LOCKSTEP_HAS_LIBCXX)
  # Before version 20, libc++ has std::jthread and std::stop_token only with this.
  add_compile_options(-fexperimental-library)
  add_link_options(-fexperimental-library)
endif()
