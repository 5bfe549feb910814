# Test script: fuzzes TARGET for RUNS runs, starting from CORPUS. New entries and crash files go to
# FOLDER, whose entries from earlier runs are removed so that every run starts alike.
file(REMOVE_RECURSE ${FOLDER}/corpus)
file(MAKE_DIRECTORY ${FOLDER}/corpus)
execute_process(COMMAND ${TARGET} -seed=1 -runs=${RUNS} -timeout=60 -artifact_prefix=${FOLDER}/
                        ${FLAGS} ${FOLDER}/corpus ${CORPUS}
                COMMAND_ERROR_IS_FATAL ANY)
