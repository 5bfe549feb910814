#include "fuzz/guided/guided.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "base/clock.hpp"
#include "base/text.hpp"
#include "fuzz/guided/driver.hpp"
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

constexpr const char* guided_origin = "coverage-guided fuzzing";

void write_seeds(const Context& context, const fs::path& folder, std::uint64_t seed,
                 const Deadline& deadline) {
  constexpr int count = 48;
  create_folder(folder);
  Random random(seed);
  for (int i = 0; i < count && !deadline.has_passed(); ++i) {
    if (const auto test = draw_seed_case(context.inputs(), random, context.stop))
      write_file(folder / std::to_string(i), test->cells_text());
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
      const bool is_named_by_libfuzzer = entry.filename().string().size() == 40;
      if (is_named_by_libfuzzer && fs::is_empty(entry, ignored)) fs::remove(entry, ignored);
    }
    fail("the corpus {} cannot grow, and keeps what it has: {}", corpus.string(), cause.what());
  }
}

}  // namespace

GuidedResult fuzz_guided(const Context& context, const Program& program,
                         const GuidedOptions& options) {
  const Deadline deadline(context.stop, options.time);
  require_room(options.corpus);
  const ScratchFolder scratch;
  const auto board = map_shared<Scoreboard>();
  const DriverSetup setup{.context = context,
                          .program = program,
                          .options = options,
                          .seeds = scratch.path() / "seeds",
                          .failure = scratch.path() / "failure",
                          .board = *board};
  write_seeds(context, setup.seeds, options.seed, deadline);
  std::vector<std::unique_ptr<Fork>> forks;
  forks.reserve(context.workers);
  for (int index = 0; index < context.workers; ++index) {
    forks.push_back(std::make_unique<Fork>([&] { drive_libfuzzer(setup, index); }));
  }
  const auto all_are_working = [&] { return std::ranges::none_of(forks, &Fork::has_ended); };
  for (Stopwatch since_check; !deadline.has_passed() && all_are_working();) {
    std::this_thread::sleep_for(Budget::tick);
    context.progress.status(
        fmt::format("{}: guided by coverage, {}", program.name(), counted(board->cases(), "case")));
    if (since_check.elapsed() < Budget::disk_check_interval) continue;
    require_room(options.corpus);
    since_check = {};
  }
  if (!all_are_working() && !board->has_stopped && !context.stop.stop_requested()) {
    fail("a fuzzing worker died; can it write in {}?", options.corpus.string());
  }
  // Each worker finishes the case that it has started, which may be a hang, and its corpus file.
  board->has_stopped = true;
  const Deadline grace({}, Budget::fuzzer_grace);
  while (!std::ranges::all_of(forks, &Fork::has_ended) &&
         !(grace.has_passed() && (context.stop.stop_requested() || fs::exists(setup.failure)))) {
    std::this_thread::sleep_for(Budget::tick / 4);
  }
  GuidedResult result{.checked = board->checked,
                      .unchecked = board->unchecked,
                      .seeds = read_corpus(context.inputs(), setup.seeds)};
  if (fs::exists(setup.failure))
    result.failed_on =
        read_case(context.inputs().format().get(), read_file(setup.failure), guided_origin);
  return result;
}

std::vector<TestCase> read_corpus(const InputSpace& inputs, const fs::path& corpus) {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> by_age;
  std::error_code gone;
  for (const fs::path& path : files_under(corpus))
    by_age.emplace(fs::last_write_time(path, gone), path);
  std::vector<TestCase> tests;
  for (const auto& [time, path] : by_age) {
    try {
      tests.push_back(read_case(inputs.format().get(), read_file(path), guided_origin));
    } catch (const Error&) {
      continue;
    }
  }
  return tests;
}

}  // namespace lockstep
