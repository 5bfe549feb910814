// Runs one case on a fresh state, and writes what happens in the journal.
#pragma once

#include <functional>
#include <memory>

#include "lockstep/machine/draw.hpp"
#include "lockstep/machine/sanitizers.hpp"
#include "lockstep/machine/swarm.hpp"

namespace lockstep::internal::machine {

/// A machine with its state's type erased, so that the engine is no template.
struct Subject {
  using State = std::unique_ptr<void, void (*)(void*)>;

  State (*create)() = nullptr;
  std::vector<std::string> names;
  std::vector<std::function<void(void*, Draw&)>> operations;
  std::vector<std::function<void(void*)>> checks;
  std::vector<std::string> regressions;
};

/// A case to play. What was played, and goes in the journal, may differ: a value moves to the
/// nearest legal one, and a step that is skipped leaves no trace.
struct Script {
  Case cells;
  /// Decides the blanks and the missing draws. With 0 they are the simplest values.
  std::uint64_t seed = 0;
  /// A pick whose key is gone takes the element of its old rank, and is not skipped.
  bool falls_back_on_rank = false;
};

/// Each way to play returns whether the case passed.
class Player {
 public:
  Player(const Subject& subject, Journal& journal)
      : subject_(subject), journal_(journal), swarm_(subject.operations.size()) {}

  Journal& journal() const { return journal_; }
  std::size_t operation_count() const { return subject_.operations.size(); }

  bool play_random(Random random, std::size_t length) {
    return play([&](void* state, Draw& draw) {
      ValueMix mix(random, length);
      draw.mix_ = &mix;
      swarm_.start_case(random);
      const std::size_t phase_length = 1 + length / (1 + random.below(4));
      std::size_t phase_end = 0;
      for (std::size_t i = 0; i < length && !is_over(); ++i) {
        if (i == phase_end) {
          phase_end += 1 + phase_length / 2 + random.below(phase_length);
          swarm_.start_phase(random);
          if (random.one_in(2)) mix.start_phase();
        }
        const std::size_t operation = swarm_.choose(random);
        swarm_.note(operation, step(operation, state, draw));
      }
    });
  }

  bool play_script(const Script& script) {
    return play([&](void* state, Draw& draw) {
      const std::span cells(script.cells);
      Random random(script.seed);
      ValueMix mix(random, 1 + cells.size() / 2);
      draw.mix_ = script.seed == 0 ? nullptr : &mix;
      draw.falls_back_on_rank_ = script.falls_back_on_rank;
      for (std::size_t at = 0, end = 0; at < cells.size(); at = end) {
        for (end = at + 1; end < cells.size() && !cells[end].is_operation();) ++end;
        draw.script_ = cells.subspan(at + 1, end - at - 1);
        if (!step(cells[at].value, state, draw) || !draw.script_.empty()) ++journal_.totals.misfits;
      }
    });
  }

  /// Any bytes are a case, as a fuzzer needs.
  bool play_bytes(std::span<const std::uint8_t> bytes) {
    return play([&](void* state, Draw& draw) {
      for (draw.bytes_ = bytes; !draw.bytes_.empty();)
        step(draw.take_byte() % operation_count(), state, draw);
    });
  }

 private:
  static constexpr std::size_t slots_per_operation = 5;

  bool is_over() const {
    return journal_.should_stop.load(std::memory_order_relaxed) ||
           journal_.size > Journal::capacity / 2;
  }

  template <class Steps>
  bool play(Steps steps) {
    active_journal = &journal_;
    journal_.size = 0;
    journal_.fault = Fault::none;
    journal_.beat();
    Totals& totals = journal_.totals;
    ++totals.cases;
    const std::uint64_t earlier_operations = totals.operations;
    leaks_.start_case();
    Subject::State state(nullptr, nullptr);
    try {
      state = subject_.create();
      Draw draw(journal_);
      steps(state.get(), draw);
    } catch (const Mismatch&) {
      journal_.fault = Fault::mismatch;
    } catch (const std::exception& error) {
      fail(Fault::exception, std::string("uncaught exception: ") + error.what());
    } catch (...) {
      fail(Fault::exception, "uncaught exception, not derived from std::exception");
    }
    if (journal_.fault != Fault::none) {
      // A broken state's destructor might crash and hide the fault. The process is about to end.
      abandoned = state.release();
      return false;
    }
    state.reset();
    totals.longest = std::max(totals.longest, totals.operations - earlier_operations);
    if (leaks_.has_leaked()) fail(Fault::sanitizer, "memory leak");
    return journal_.fault == Fault::none;
  }

  /// False if the operation was skipped.
  bool step(std::size_t operation, void* state, Draw& draw) {
    const std::size_t start = journal_.size;
    journal_.beat();
    journal_.add(operation_cell(operation));
    draw.slot_ = operation * slots_per_operation;
    try {
      subject_.operations[operation](state, draw);
    } catch (const Skip&) {
      journal_.size = start;
      return false;
    }
    // The operation may have caught it.
    if (journal_.fault == Fault::mismatch) throw Mismatch();
    ++journal_.totals.operations;
    journal_.totals.has_run[operation] = true;
    journal_.totals.comparisons += subject_.checks.size();
    for (const auto& check : subject_.checks) check(state);
    return true;
  }

  void fail(Fault fault, std::string_view detail) {
    journal_.fault = fault;
    journal_.detail.set(detail);
  }

  static inline void* volatile abandoned = nullptr;

  const Subject& subject_;
  Journal& journal_;
  Swarm swarm_;
  LeakWatch leaks_;
};

}  // namespace lockstep::internal::machine
