#include <mutex>
#include <unordered_map>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "judge/input_space.hpp"

namespace lockstep {
namespace {

/// How many cases are remembered for mutating.
constexpr std::size_t most_remembered = 4000;

class GeneratorSpace : public InputSpace {
 public:
  GeneratorSpace(const InputSpace& inner, Helper generator)
      : InputSpace(inner.format()), generator_(std::move(generator)) {}

  bool can_draw() const override { return true; }
  bool follows_recipes() const override { return false; }

  TestCase propose(const gen::Recipe& /*recipe*/, std::uint64_t seed,
                   const Deadline& deadline) const override {
    // Generators read their seed with atoi.
    seed %= std::numeric_limits<int>::max();
    std::call_once(has_looked_, [&] { look_at_seeding(seed, deadline); });
    std::optional<TestCase> test = needs_our_random_ ? redraw({}, seed, deadline) : std::nullopt;
    if (!test) test = run_as_it_is(seed, deadline);
    const std::uint64_t hash = hash_of(test->text);
    const std::scoped_lock lock(mutex_);
    ++runs_;
    changes_ += std::exchange(latest_, hash) != hash;
    remember(*test);
    return std::move(*test);
  }

  /// By its draws, if those can be recorded: an edit of the text could break the generator's rules.
  TestCase mutate(const TestCase& parent, Random& random, const gen::MutationOptions& /*options*/,
                  const Deadline& deadline) const override {
    TestCase known = parent;
    if (const std::scoped_lock lock(mutex_); remembered_.contains(hash_of(parent.cells_text())))
      std::tie(known.seed, known.draws) = remembered_.at(hash_of(parent.cells_text()));
    const auto draws = known.draws ? known.draws : record(known, deadline);
    // Apart, since compilers differ in the order of arguments.
    const std::uint64_t seed = random.bits() % 1'000'000'000 + 1;
    auto child = draws ? redraw(mutated(*draws, random), seed, deadline) : std::nullopt;
    if (!child) return propose({}, random.bits(), deadline);
    const std::scoped_lock lock(mutex_);
    remember(*child);
    return std::move(*child);
  }

  std::shared_ptr<const Draws> draws_of(const TestCase& test,
                                        const Deadline& deadline) const override {
    const auto draws = test.draws ? test.draws : record(test, deadline);
    // With another seed, any randomness that was not caught gives another case.
    const auto again = draws ? redraw(*draws, test.seed + 1, deadline) : std::nullopt;
    return again && again->text == test.cells_text() ? draws : nullptr;
  }

  std::optional<TestCase> redraw(const Draws& draws, std::uint64_t seed,
                                 const Deadline& deadline) const override {
    return run_recorded(draws_as_input(draws, seed), seed, deadline);
  }

  /// Without a format, only the generator says that the case is legal.
  void audit(const TestCase& test, const Deadline& deadline) const override {
    if (!format() && test.seed != 0 && !test.draws)
      generator_.rerun(job_for(test.seed, deadline), has_answered, test.text);
  }

  std::optional<std::string> starvation() const override {
    if (runs_ < Budget::least_checked || (changes_ > 1 && 20 * changes_ > runs_))
      return std::nullopt;
    return fmt::format("{} ignores its seed, which is its last argument: {} gave only {}",
                       generator_.title(), counted(runs_, "run"), counted(changes_, "input"));
  }

  std::vector<Program> helpers() const override { return {generator_.program}; }

 private:
  static Job job_for(std::uint64_t seed, const Deadline& deadline) {
    return {.time = Budget::generator_time, .deadline = deadline, .argument = std::to_string(seed)};
  }

  /// Throws IllegalInput.
  TestCase case_of(std::string text, std::uint64_t seed) const {
    if (trimmed(text).empty() && !format()) throw IllegalInput("it is empty");
    if (!text.ends_with('\n')) text += '\n';
    TestCase test = read_case(format().get(), std::move(text),
                              fmt::format("{} {}", generator_.program.name(), seed));
    test.seed = seed;
    return test;
  }

  TestCase run_as_it_is(std::uint64_t seed, const Deadline& deadline) const {
    const auto hint = [&] {
      return fmt::format("its last argument, {}, is a seed and not a size", seed);
    };
    const Run run = generator_.run(job_for(seed, deadline), has_answered, "", hint);
    try {
      return case_of(run.output, seed);
    } catch (const IllegalInput& error) {
      generator_.blame(
          fmt::format("made an illegal input from the seed {}: {}", seed, error.what()),
          run.output);
    }
  }

  /// Nothing if it fails, as it may on draws that its author never thought of.
  std::optional<TestCase> run_recorded(const std::string& input, std::uint64_t seed,
                                       const Deadline& deadline) const {
    const Runner* const recorder = generator_.program.runner(Build::recorded);
    if (recorder == nullptr) return std::nullopt;
    Job job = job_for(seed, deadline);
    job.input = input;
    job.returns_input = true;
    Run run = recorder->run(job);
    if (!has_answered(run)) return std::nullopt;
    try {
      TestCase test = case_of(std::move(run.output), seed);
      test.origin.clear();
      test.draws = std::make_shared<Draws>(draws_from(run.returned_input));
      return test;
    } catch (const IllegalInput&) {
      return std::nullopt;
    }
  }

  /// The draws of its own engine for the case's seed, if those give that case.
  std::shared_ptr<const Draws> record(const TestCase& test, const Deadline& deadline) const {
    const auto again = run_recorded("", test.seed, deadline);
    return again && again->text == test.cells_text() ? again->draws : nullptr;
  }

  /// One that seeds itself from the clock, an address or the system gets our numbers if it can,
  /// which makes its cases vary and repeat. If not, an address at least varies between fresh
  /// processes.
  void look_at_seeding(std::uint64_t seed, const Deadline& deadline) const {
    const Runner& runner = generator_.program.plain();
    const auto output = [&](std::uint64_t offset, bool fresh) {
      Job job = job_for(seed + offset, deadline);
      job.fresh = fresh;
      return runner.run(job).output;
    };
    if (generator_.program.source().path.empty()) return;
    const std::string first = run_as_it_is(seed, deadline).text;
    const std::string served = output(0, false);
    const bool repeats = trimmed(first) == trimmed(served) || output(0, false) == served;
    if (repeats && (output(1, false) != served || output(2, false) != served) &&
        output(0, true) == served)
      return;
    const auto ours = redraw({}, seed, deadline);
    needs_our_random_ = ours && draws_of(*ours, deadline) != nullptr;
    if (!needs_our_random_ && repeats) runner.give_up_fork_server();
  }

  void remember(const TestCase& test) const {
    if (remembered_.size() == most_remembered) remembered_.clear();
    if (test.text.size() <= Budget::cheap_size)
      remembered_[hash_of(test.text)] = {test.seed, test.draws};
  }

  Helper generator_;
  mutable std::once_flag has_looked_;
  mutable bool needs_our_random_ = false;
  mutable std::mutex mutex_;
  /// How many cases it has proposed, and how many differed from the one before.
  mutable std::uint64_t runs_ = 0;
  mutable std::uint64_t changes_ = 0;
  mutable std::uint64_t latest_ = 0;
  /// By the hash of their text, which is all that libFuzzer hands back.
  mutable std::unordered_map<std::uint64_t, std::pair<std::uint64_t, std::shared_ptr<const Draws>>>
      remembered_;
};

}  // namespace

InputSpacePtr with_generator(const InputSpacePtr& inner, Helper generator) {
  return std::make_shared<GeneratorSpace>(*inner, std::move(generator));
}

}  // namespace lockstep
