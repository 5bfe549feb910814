// Tests a data structure against a simple model of it, on random sequences of operations, and
// shrinks a failure to the fewest. C++20 for g++ or clang, with only POSIX beside the standard
// library. docs/machines.md is its manual.
#pragma once

#include <numeric>

#include "lockstep/machine/driven.hpp"

#ifdef LOCKSTEP_LIBFUZZER
extern "C" int LLVMFuzzerRunDriver(int* argc, char*** argv,
                                   int (*test)(const std::uint8_t* data, std::size_t size));
#endif

namespace lockstep {

/// Each case starts from a value-initialised `State`, which holds the structure and its model.
template <class State>
class Machine {
 public:
  Machine() {
    subject_.create = [] {
      return Subject::State(new State(), [](void* state) { delete static_cast<State*>(state); });
    };
  }

  /// Adds an operation, which is called with a `State&` and, if it takes one, a `Draw&`. Spaces in
  /// its name become dashes. Throws std::invalid_argument if the name is empty or taken.
  template <class Operation>
  Machine& op(std::string name, Operation operation) {
    auto& names = subject_.names;
    std::replace_if(name.begin(), name.end(), [](unsigned char c) { return c <= ' '; }, '-');
    if (name.empty() || name[0] == '#' || std::count(names.begin(), names.end(), name) > 0)
      throw std::invalid_argument("an operation needs a name of its own, not `" + name + "`");
    if (names.size() == internal::machine::Totals::most_operation_kinds)
      throw std::invalid_argument("a machine may have at most 256 operations");
    names.push_back(std::move(name));
    subject_.operations.emplace_back([operation](void* state, Draw& draw) mutable {
      if constexpr (std::is_invocable_v<Operation&, State&, Draw&>) {
        operation(*static_cast<State*>(state), draw);
      } else {
        operation(*static_cast<State*>(state));
      }
    });
    return *this;
  }

  /// Adds what runs after every operation, with a `State&`. It fails as an operation does, or by
  /// returning false.
  template <class Check>
  Machine& check(Check checker, const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    subject_.checks.emplace_back([=](void* state) mutable {
      if constexpr (std::is_same_v<std::invoke_result_t<Check&, State&>, bool>) {
        same(checker(*static_cast<State*>(state)), true, file, line);
      } else {
        checker(*static_cast<State*>(state));
      }
    });
    return *this;
  }

  /// Adds a case, as a finding prints it, that every search tries first.
  Machine& regression(std::string operations) {
    subject_.regressions.push_back(std::move(operations));
    return *this;
  }

  /// Searches, and shrinks what it finds. Cases run in forks of this process. Throws
  /// std::invalid_argument for a regression test that does not fit the machine.
  [[nodiscard]] MachineResult run(const MachineOptions& options = {}) const {
    return Engine(subject_, options).search();
  }

  /// Runs one case. Throws std::invalid_argument if it does not fit the machine.
  [[nodiscard]] MachineResult replay(std::string_view operations,
                                     const MachineOptions& options = {}) const {
    return Engine(subject_, options).replay(operations, false);
  }

  /// The body of an LLVMFuzzerTestOneInput. On a failure it prints the case and aborts.
  int fuzz(const std::uint8_t* data, std::size_t size) {
    if (subject_.operations.empty()) throw std::invalid_argument("the machine has no operation");
    if (!fuzzer_.engine) fuzzer_.engine = std::make_unique<Engine>(subject_, MachineOptions());
    if (const auto result = fuzzer_.engine->play_here({data, size})) {
      internal::machine::print(*result, stderr);
      std::abort();
    }
    return 0;
  }

  /// Does what the command line says, and returns the exit code: 0 for `ok`, 1 for a failure, and
  /// otherwise 2.
  int main(int argc, char** argv) {
#ifdef LOCKSTEP_LIBFUZZER
    static Machine* const fuzzed = this;
    return LLVMFuzzerRunDriver(&argc, &argv, [](const std::uint8_t* data, std::size_t size) {
      return fuzzed->fuzz(data, size);
    });
#else
    const std::vector<std::string_view> words(argv + std::min(argc, 1), argv + argc);
    if (words.size() < 2 || words[words.size() - 2] != "--driven")
      return internal::machine::run_alone(subject_, words);
    internal::machine::run_driven(subject_, words.back());
    return 0;
#endif
  }

 private:
  using Subject = internal::machine::Subject;
  using Engine = internal::machine::Engine;

  /// Its engine refers to one machine's subject, so a copy starts without.
  struct Fuzzer {
    Fuzzer() = default;
    Fuzzer(const Fuzzer& /*other*/) {}
    Fuzzer& operator=(const Fuzzer&) = delete;

    std::unique_ptr<Engine> engine;
  };

  Subject subject_;
  Fuzzer fuzzer_;
};

}  // namespace lockstep
