# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)

install(DIRECTORY solvers/lockstep DESTINATION include)
install(TARGETS lockstep_solvers EXPORT lockstep-targets)
install(EXPORT lockstep-targets NAMESPACE lockstep:: DESTINATION share/cmake/lockstep)
install(FILES cmake/lockstep-config.cmake cmake/add_test.cmake DESTINATION share/cmake/lockstep)
write_basic_package_version_file(lockstep-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/lockstep-config-version.cmake DESTINATION share/cmake/lockstep)
install(FILES LICENSE DESTINATION share/doc/lockstep RENAME copyright)

if(NOT LOCKSTEP_TOOL)
  return()
endif()

install(TARGETS lockstep)
install(FILES cli/completion.bash DESTINATION share/bash-completion/completions RENAME lockstep)
install(FILES ${PROJECT_BINARY_DIR}/lockstep.1 DESTINATION share/man/man1)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/lockstep)
install(DIRECTORY docs examples DESTINATION share/doc/lockstep PATTERN lockstep-out EXCLUDE)

if(LOCKSTEP_PORTABLE)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME lockstep-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  install(CODE [[
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES $<TARGET_FILE:lockstep> RESOLVED_DEPENDENCIES_VAR needed
         PRE_EXCLUDE_REGEXES "^lib(c|m|dl|rt|pthread)\\.so" "^ld-")
    if(needed)
      message(FATAL_ERROR "The portable tool needs ${needed}: see cmake/dependencies.cmake")
    endif()]])
  # The licences of the libraries in it, from where Debian keeps them.
  foreach(package IN ITEMS libcli11-dev libfmt-dev libtomlplusplus-dev nlohmann-json3-dev libxxhash-dev
          libyaml-cpp-dev libpugixml-dev libkainjow-mustache-dev libutfcpp-dev libclang-rt-19-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright licence)
    install(FILES ${licence} DESTINATION share/doc/lockstep/licences RENAME ${package} OPTIONAL)
  endforeach()
else()
  set(CPACK_GENERATOR DEB)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The lockstep authors")
set(CPACK_PACKAGE_DESCRIPTION "Finds the smallest input on which a program is wrong,
and the input on which it is slowest.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, binutils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-19, libclang-rt-19-dev, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pypy3, default-jdk-headless, rustc, golang-go, kotlin")
include(CPack)
