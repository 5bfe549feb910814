# Test script: the target BROKEN must fail because of its faulty tree, and leave in FOLDER a crash
# file that is a legal input, on which the target SOUND passes.
set(crash ${FOLDER}/crash)
file(REMOVE ${crash})

execute_process(COMMAND ${BROKEN} -seed=1 -runs=20000 -exact_artifact_path=${crash}
                RESULT_VARIABLE status ERROR_VARIABLE log)
if(status EQUAL 0 OR NOT log MATCHES "forgetful-treap disagrees with reference\noutput line")
  message(FATAL_ERROR "The broken tree was not caught by its answers:\n${log}")
endif()

execute_process(COMMAND ${BROKEN} ${crash} RESULT_VARIABLE status ERROR_VARIABLE log)
if(status EQUAL 0 OR NOT log MATCHES "forgetful-treap disagrees")
  message(FATAL_ERROR "The crash file does not reproduce the failure:\n${log}")
endif()

execute_process(COMMAND ${SOUND} ${crash} RESULT_VARIABLE status ERROR_VARIABLE log)
if(NOT status EQUAL 0 OR log MATCHES "lockstep: skipped")
  message(FATAL_ERROR "The sound trees do not pass on the crash file:\n${log}")
endif()
