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

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The lockstep authors")
set(CPACK_PACKAGE_DESCRIPTION "Finds the smallest input on which a program is wrong,
and the input on which it is slowest.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, binutils")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-19, libclang-rt-19-dev, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pypy3, default-jdk-headless, rustc")
include(CPack)
