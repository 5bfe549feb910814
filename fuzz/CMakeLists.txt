if(LOCKSTEP_FUZZ_TARGETS)
  add_subdirectory(targets)
endif()
