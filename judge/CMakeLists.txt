lockstep_library(. USES lockstep_toolchain lockstep_mutate)
