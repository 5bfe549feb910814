// The parts that `bench` adds to the output of --json.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "fuzz/bench/gate.hpp"

namespace lockstep::cli::report {

nlohmann::ordered_json benchmark_json(const Benchmark& benchmark);
nlohmann::ordered_json gate_json(const Gate& gate);

}  // namespace lockstep::cli::report
