#include "fuzz/guided/guided.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "base/text.hpp"
#include "fuzz/guided/driver.hpp"
#include "gen/recipe/sizes.hpp"
#include "run/process/clock.hpp"
#include "run/process/descriptor.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

/// A fork of the tool that does `work`, and is killed if it outlives this object or the tool.
class Fork {
 public:
  explicit Fork(const std::function<void()>& work)
      : id_(checked(fork(), "cannot start a fuzzing worker")) {
    if (id_ != 0) return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    work();
    _exit(0);
  }
  ~Fork() {
    if (!has_ended()) kill(id_, SIGKILL);
    if (id_ != 0) waitpid(id_, nullptr, 0);
  }
  Fork(const Fork&) = delete;
  Fork& operator=(const Fork&) = delete;

  bool has_ended() {
    if (id_ != 0 && waitpid(id_, nullptr, WNOHANG) == id_) id_ = 0;
    return id_ == 0;
  }

 private:
  pid_t id_;
};

void write_seeds(const Problem& problem, const fs::path& folder, std::uint64_t seed) {
  constexpr int count = 48;
  Random random(seed);
  for (int i = 0; i < count; ++i) {
    const gen::Recipe recipe =
        gen::recipe_up_to(*problem.format, random.logarithmic(4, 200), random);
    write_file(folder / std::to_string(i), make_test(*problem.format, recipe, random.bits()).text);
  }
}

/// libFuzzer says nothing when it cannot write an entry, and leaves an empty file.
void require_room(const fs::path& corpus) {
  constexpr std::size_t probe_bytes = 4096;
  try {
    const ScratchFolder probe(corpus);
    write_file(probe.path() / "probe", std::string(probe_bytes, ' '));
  } catch (const Error& cause) {
    std::error_code ignored;
    for (const fs::path& entry : files_under(corpus)) {
      if (fs::is_empty(entry, ignored)) fs::remove(entry, ignored);
    }
    fail("the corpus {} cannot grow, and keeps what it has: {}", corpus.string(), cause.what());
  }
}

/// What the builds that users run make of an input that the traced one failed on.
std::optional<Suspect> second_opinion(Judge& judge, const Program& program, const fs::path& path) {
  if (!fs::exists(path)) return std::nullopt;
  Test test = read_test(judge.problem().format.get(), read_file(path), "coverage-guided fuzzing");
  Judgement judgement = judge.also_sanitized(program, test, judge.judge(program, test));
  if (!judgement.is_failure()) return std::nullopt;
  return Suspect{std::move(test), std::move(judgement)};
}

}  // namespace

GuidedResult fuzz_guided(Judge& judge, const Program& program, const GuidedOptions& options,
                         Progress& progress) {
  require_room(options.corpus);
  const ScratchFolder scratch;
  const auto board = map_shared<Scoreboard>();
  const DriverSetup setup{
      judge, program, options, scratch.path() / "seeds", scratch.path() / "failure", *board};
  write_seeds(judge.problem(), setup.seeds, options.seed);
  {
    std::vector<std::unique_ptr<Fork>> forks;
    forks.reserve(options.workers);
    for (int index = 0; index < options.workers; ++index) {
      forks.push_back(std::make_unique<Fork>([&] { drive_libfuzzer(setup, index); }));
    }
    const auto all_are_working = [&] { return std::ranges::none_of(forks, &Fork::has_ended); };
    Stopwatch since_probe;
    for (const Deadline deadline(options.time); !deadline.has_passed() && all_are_working();) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      progress.status(
          fmt::format("{}: guided by coverage, {}", program.name(), counted(board->cases, "case")));
      if (since_probe.elapsed() < Seconds(1)) continue;
      require_room(options.corpus);
      since_probe = {};
    }
    if (!all_are_working() && !board->has_stopped && !interrupted()) {
      fail("a fuzzing worker died; can it write in {}?", options.corpus.string());
    }
    // A moment to finish the corpus file that one may be writing.
    board->has_stopped = true;
    for (const Deadline grace(Seconds(0.2));
         grace.left() > Seconds::zero() && !std::ranges::all_of(forks, &Fork::has_ended);) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  return {board->cases, board->unchecked, second_opinion(judge, program, setup.failure)};
}

std::vector<Test> read_corpus(const Problem& problem, const fs::path& corpus) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> by_age;
  std::error_code gone;
  for (const fs::path& path : files_under(corpus))
    by_age.emplace(fs::last_write_time(path, gone), path);
  std::vector<Test> tests;
  for (const auto& [time, path] : by_age) {
    try {
      tests.push_back(read_test(problem.format.get(), read_file(path), "coverage-guided fuzzing"));
    } catch (const Error&) {
      continue;
    }
  }
  return tests;
}

}  // namespace lockstep
