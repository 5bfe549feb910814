// Makes a failing case as short, and then its numbers as small, as it can.
#pragma once

#include "lockstep/machine/edit.hpp"
#include "lockstep/machine/supervisor.hpp"

namespace lockstep::internal::machine {

/// Fewer steps, then fewer draws, then draws nearer to 0 from the first on.
inline bool is_simpler(const Case& a, const Case& b) {
  const auto size = [](const Case& cells) { return std::pair(step_count(cells), cells.size()); };
  if (size(a) != size(b)) return size(a) < size(b);
  const auto weight = [](Cell cell) { return std::pair(magnitude(cell.value), cell.value < 0); };
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                      [&](Cell x, Cell y) { return weight(x) < weight(y); });
}

/// A pass numbers its candidates, and a child plays them until one fails. So a gain costs forks,
/// but a try costs only its operations. Any failure will do, but no other is traded for a hang.
class Shrinker {
 public:
  Shrinker(Supervisor& supervisor, const Failure& failure, Limits limits, double seconds)
      : supervisor_(supervisor), limits_(limits), best_(failure) {
    limits_.deadline = now() + seconds;
    limits_.wants_report = false;
    // Each candidate that hangs costs the limit, so lower it unless honest operations are slow.
    limits_.cpu_seconds /= hurry;
    const auto hurried = supervisor_.replay({failure.cells}, limits_);
    if (hurried && hurried->fault == Fault::hang && failure.fault != Fault::hang)
      limits_.cpu_seconds = limits.cpu_seconds;
  }

  Case run() {
    shorten();
    lower_values();
    while (shorten() || wander()) lower_values();
    return best_.cells;
  }

 private:
  using Candidates = std::function<Script(std::uint64_t index)>;

  static constexpr double hurry = 50;
  /// Passes that try pairs of things stop at this many steps.
  static constexpr std::size_t short_case = 64;
  /// Effort is counted in steps, not seconds, so that a seed gives the same result.
  static constexpr std::uint64_t steps_per_stop = 8000;
  /// Without a gain: for each step of the case, and in all.
  static constexpr std::size_t stops_per_step = 16;
  static constexpr std::size_t most_stops = 200;
  /// Two values that must stay close would otherwise take turns for ever.
  static constexpr int lowering_rounds = 8;
  /// What a fork costs, in steps.
  static constexpr std::uint64_t fork_steps = 800;

  bool has_time() const { return now() < limits_.deadline; }
  std::size_t steps() const { return step_count(best_.cells); }

  /// The first in [first, last) that fails, and fails again in a process of its own.
  std::optional<Failure> first_failure(std::uint64_t first, std::uint64_t last,
                                       const Batch& batch) {
    while (first < last && has_time()) {
      const std::uint64_t end = plays_alone_ ? first + 1 : last;
      const std::optional<Failure> failure = supervisor_.first_failure(first, end, batch, limits_);
      first = failure ? failure->index + 1 : end;
      if (!failure || (failure->fault == Fault::hang && best_.fault != Fault::hang)) continue;
      if (auto again = supervisor_.replay({failure->cells}, limits_)) {
        again->index = failure->index;
        return again;
      }
      // Cases affect one another, so a batch may also hide failures.
      plays_alone_ = true;
    }
    return std::nullopt;
  }

  static Batch playing(const Candidates& candidates) {
    return [&](Player& player, std::uint64_t index) {
      const Script script = candidates(index);
      return script.cells.empty() || player.play_script(script);
    };
  }

  bool accept(const Failure& failure) {
    if (!is_simpler(failure.cells, best_.cells)) return false;
    best_ = failure;
    return true;
  }

  /// Goes through the candidates, which follow the best case as it changes. An empty one is passed
  /// over. After a gain its group of indices starts again, since they now mean something else.
  bool run_pass(const std::function<std::uint64_t()>& count, const Candidates& candidates,
                std::uint64_t group = 1) {
    bool has_gained = false;
    for (std::uint64_t next = 0;;) {
      const auto failure = first_failure(next, count(), playing(candidates));
      if (!failure) return has_gained;
      const bool gains = accept(*failure);
      has_gained |= gains;
      next = gains ? failure->index / group * group : failure->index + 1;
    }
  }

  Script without(std::size_t first, std::size_t last) const {
    Editor editor(best_.cells);
    editor.erase(first, last);
    return {editor.cells()};
  }

  bool shorten() {
    const std::size_t before = steps();
    for (bool has_gained = true; has_gained;) {
      has_gained = drop_operations();
      for (std::size_t size = std::bit_floor(steps()); size > 0; size /= 2)
        has_gained |= drop_runs(size);
      has_gained |= drop_insertions();
      if (!has_gained && steps() <= short_case) has_gained = drop_and_renumber() || drop_pairs();
    }
    return steps() < before;
  }

  /// Every step of one operation but the last step, as most queries change nothing.
  bool drop_operations() {
    const auto count = [&] { return supervisor_.player().operation_count(); };
    return run_pass(count, [&](std::uint64_t operation) {
      const Case& cells = best_.cells;
      const auto starts = step_starts(cells);
      Script script;
      for (std::size_t step = 0; step + 1 < starts.size(); ++step) {
        if (cells[starts[step]].value == static_cast<Value>(operation) && step + 2 < starts.size())
          continue;
        script.cells.insert(script.cells.end(), &cells[starts[step]],
                            cells.data() + starts[step + 1]);
      }
      return script.cells.size() < cells.size() ? script : Script();
    });
  }

  bool drop_runs(std::size_t size) {
    return run_pass([&] { return (steps() + size - 1) / size; },
                    [&](std::uint64_t run) { return without(run * size, (run + 1) * size); });
  }

  /// Dropping steps alone gets stuck on "insert 0 7; insert 1 8; insert 2 9; erase 1; get 1".
  bool drop_insertions() {
    return run_pass([&] { return steps(); },
                    [&](std::uint64_t step) {
                      Editor editor(best_.cells);
                      editor.erase_insertion(step);
                      return Script{editor.cells(), 0, true};
                    });
  }

  /// The same for a step that does not say where its element is, such as "push 7".
  bool drop_and_renumber() {
    const std::uint64_t places = steps();
    return run_pass([&] { return steps() * places; },
                    [&](std::uint64_t index) {
                      Editor editor(without(index / places, index / places + 1).cells);
                      editor.lower_positions(index / places, static_cast<Value>(index % places));
                      return Script{editor.cells(), 0, true};
                    });
  }

  /// A "push" and a "pop" may go only together.
  bool drop_pairs() {
    const std::uint64_t size = steps();
    return run_pass([&] { return size * size; },
                    [&](std::uint64_t index) {
                      const std::size_t early = index / size;
                      const std::size_t late = index % size;
                      if (early >= late || late >= steps()) return Script();
                      Editor editor(without(late, late + 1).cells);
                      editor.erase(early, early + 1);
                      return Script{editor.cells()};
                    });
  }

  /// The wanderer goes from one failing case to another of about the same length, and at each stop
  /// tries random shorter ones. It gets out where no step can go unless others change.
  bool wander() {
    Case here = best_.cells;
    const std::size_t goal = steps();
    if (goal < 2) return false;
    const std::uint64_t tries = 4 + steps_per_stop / (goal + (plays_alone_ ? fork_steps : 0));
    const bool is_slow = best_.fault == Fault::hang || best_.fault == Fault::memory;
    const std::size_t stops = std::min(stops_per_step * goal, most_stops) / (is_slow ? 20 : 1);
    for (std::size_t stop = 0; stop < stops && has_time(); ++stop) {
      const Candidates shorter = [&](std::uint64_t index) { return edited(here, index, goal - 1); };
      const Batch batch = [&](Player& player, std::uint64_t index) {
        if (index % 8 != 0) return playing(shorter)(player, index);
        return player.play_random(Random(seed_, index), goal - 1);
      };
      ++seed_;
      if (const auto gain = first_failure(0, tries, batch); gain && accept(*gain)) return true;
      const std::size_t length = goal + stop / 8 % 3;
      const Candidates beside = [&](std::uint64_t index) {
        Script script = edited(here, index, length);
        return is_same(script.cells, here) ? Script() : script;
      };
      ++seed_;
      if (const auto next = first_failure(0, tries, playing(beside))) {
        if (step_count(next->cells) < goal) return accept(*next);
        here = next->cells;
      }
    }
    return false;
  }

  static bool is_same(const Case& a, const Case& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](Cell x, Cell y) { return x.value == y.value && x.kind == y.kind; });
  }

  Script edited(const Case& cells, std::uint64_t index, std::size_t length) const {
    Random random(seed_, index);
    const std::size_t operation_count = supervisor_.player().operation_count();
    Editor editor(cells);
    while (editor.steps() > length) {
      const std::size_t step = random.below(editor.steps());
      if (random.one_in(3)) {
        editor.erase_insertion(step);
      } else {
        editor.erase(step, step + 1);
      }
    }
    while (editor.steps() < length) editor.add_step(random, operation_count);
    for (std::uint64_t edits = 1 + random.below(4); edits > 0; --edits)
      editor.tweak(random, operation_count);
    return {editor.cells(), random.next() | 1, random.one_in(2)};
  }

  /// A value changes with all its equals, so that "insert 98; erase 98" stays a pair, and alone.
  void lower_values() {
    bool has_gained = true;
    for (int round = 0; has_gained && round < lowering_rounds; ++round) {
      has_gained = run_pass([] { return 1; }, [&](std::uint64_t) { return ranked(); });
      for (const bool with_equals : {true, false}) {
        has_gained |= run_pass([&] { return best_.cells.size() * lowerings; },
                               [&](std::uint64_t index) {
                                 return lowered(index / lowerings, index % lowerings, with_equals);
                               },
                               lowerings);
      }
      // Each round of a long case costs its length squared, and nobody reads its numbers.
      if (steps() > short_case) return;
    }
  }

  /// With each value and key replaced by its rank among them, counted from 0, which keeps their
  /// order and signs.
  Script ranked() const {
    const auto is_ranked = [](Cell cell) {
      return cell.kind == Cell::Kind::value || cell.kind == Cell::Kind::key;
    };
    std::vector<Value> values = {0};
    for (const Cell cell : best_.cells) {
      if (is_ranked(cell)) values.push_back(cell.value);
    }
    std::sort(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
    const auto find = [&](Value value) {
      return std::lower_bound(values.begin(), values.end(), value);
    };
    Script script{best_.cells};
    for (Cell& cell : script.cells) {
      if (is_ranked(cell)) cell.value = find(cell.value) - find(0);
    }
    return is_simpler(script.cells, best_.cells) ? script : Script();
  }

  static constexpr std::uint64_t tiny_values = 8;
  static constexpr std::uint64_t lowerings = tiny_values + 1 + 2 * 63;

  /// The boldest first: a tiny number, the negation, the low bits alone, which keep a bucket, and
  /// then ever smaller cuts.
  static Value lowering(Value value, std::uint64_t number) {
    if (number < tiny_values) return static_cast<Value>(number);
    if (number == tiny_values) return static_cast<Value>(magnitude(value));
    const std::uint64_t bits = (number - tiny_values - 1) % 63 + 1;
    const std::uint64_t size = magnitude(value);
    const bool is_cut = number - tiny_values > 63;
    if (!is_cut && bits % 4 != 0) return value;
    const std::uint64_t lower = is_cut ? size - (size >> bits) : size % (std::uint64_t{1} << bits);
    return static_cast<Value>(value < 0 ? 0 - lower : lower);
  }

  Script lowered(std::size_t at, std::uint64_t number, bool with_equals) const {
    const Cell old = best_.cells[at];
    const Value value = lowering(old.value, number);
    if (old.is_operation() || !is_simpler({{value}}, {{old.value}})) return {};
    if (number > 1 && steps() > short_case) return {};
    Script script{best_.cells, 0, !with_equals};
    script.cells[at].value = value;
    if (!with_equals) return script;
    for (Cell& cell : script.cells) {
      if (!cell.is_operation() && cell.value == old.value) cell.value = value;
    }
    return script;
  }

  Supervisor& supervisor_;
  Limits limits_;
  Failure best_;
  /// Each candidate gets a process of its own.
  bool plays_alone_ = false;
  std::uint64_t seed_ = 0;
};

}  // namespace lockstep::internal::machine
