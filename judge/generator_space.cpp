#include "base/hash.hpp"
#include "base/text.hpp"
#include "judge/input_space.hpp"

namespace lockstep {
namespace {

class GeneratorSpace : public InputSpace {
 public:
  GeneratorSpace(const InputSpace& inner, Helper generator)
      : InputSpace(inner.format()), generator_(std::move(generator)) {}

  bool follows_recipes() const override { return false; }

  TestCase propose(const gen::Recipe& /*recipe*/, std::uint64_t seed,
                   const Deadline& deadline) const override {
    // Generators read their seed with atoi.
    seed %= std::numeric_limits<int>::max();
    if (!has_begun_.exchange(true)) check_fork_server(job_for(seed, deadline));
    std::string text =
        generator_
            .run(job_for(seed, deadline), has_answered, "",
                 [&] {
                   return fmt::format("its last argument, {}, is a seed and not a size", seed);
                 })
            .output;
    const std::string name = fmt::format("{} {}", generator_.program.name(), seed);
    if (trimmed(text).empty() && !format())
      generator_.blame(fmt::format("printed nothing, as `{}`", name), "");
    if (!text.ends_with('\n')) text += '\n';
    ++draws_;
    changes_ += latest_.exchange(hash_of(text)) != hash_of(text);
    try {
      TestCase test = read_case(format().get(), text, name);
      test.seed = seed;
      return test;
    } catch (const IllegalInput& error) {
      generator_.blame(fmt::format("made an illegal input: {}", error.what()), text);
    }
  }

  /// An edit could break a rule that only the generator knows.
  TestCase mutate(const TestCase& /*parent*/, Random& random,
                  const gen::MutationOptions& /*options*/,
                  const Deadline& deadline) const override {
    return propose({}, random.bits(), deadline);
  }

  /// Without a format, only the generator says that the case is legal.
  void audit(const TestCase& test, const Deadline& deadline) const override {
    if (!format() && test.seed != 0)
      generator_.rerun(job_for(test.seed, deadline), has_answered, test.text);
  }

  std::optional<std::string> starvation() const override {
    if (draws_ < Budget::least_checked || (changes_ > 1 && 20 * changes_ > draws_))
      return std::nullopt;
    return fmt::format("{} ignores its seed, which is its last argument: {} gave only {}",
                       generator_.title(), counted(draws_, "run"), counted(changes_, "input"));
  }

  std::vector<Program> helpers() const override { return {generator_.program}; }

 private:
  static Job job_for(std::uint64_t seed, const Deadline& deadline) {
    return {.time = Budget::generator_time, .deadline = deadline, .argument = std::to_string(seed)};
  }

  /// One that seeds itself from an address varies between processes, but not between forks of one.
  void check_fork_server(Job job) const {
    const Runner& runner = generator_.program.plain();
    if (!runner.has_fork_server()) return;
    job.time = Budget::measuring_time;
    const std::string served = runner.run(job).output;
    if (runner.run(job).output != served) return;
    job.fresh = true;
    for (int run = 0; run < Budget::confirming_runs / 2 && runner.has_fork_server(); ++run) {
      if (runner.run(job).output != served) runner.give_up_fork_server();
    }
  }

  Helper generator_;
  mutable std::atomic<bool> has_begun_ = false;
  /// How many draws there were, and how many differed from the one before.
  mutable std::atomic<std::uint64_t> draws_ = 0;
  mutable std::atomic<std::uint64_t> changes_ = 0;
  mutable std::atomic<std::uint64_t> latest_ = 0;
};

}  // namespace

InputSpacePtr with_generator(const InputSpacePtr& inner, Helper generator) {
  return std::make_shared<GeneratorSpace>(*inner, std::move(generator));
}

}  // namespace lockstep
