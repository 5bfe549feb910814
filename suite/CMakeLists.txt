lockstep_library(package USES lockstep_validator nlohmann_json::nlohmann_json yaml-cpp)
lockstep_library(. USES lockstep_stress lockstep_package)
