#include "judge/program.hpp"

#include <array>

#include "base/error.hpp"
#include "run/process/workers.hpp"

namespace lockstep {
namespace {

Limits limits_for(const Source& source, Build build, Limits limits) {
  constexpr std::size_t virtual_machine_bytes = 160 * mebibyte;
  if (source.language.family == Language::Family::java)
    limits.memory_bytes += virtual_machine_bytes;
  if (is_sanitized(build)) {
    // Its frames and allocations are several times larger, and the plain build answers for limits.
    limits.stack_bytes = 1024 * mebibyte;
    limits.memory_bytes = 4 * limits.memory_bytes + limits.stack_bytes;
  }
  return limits;
}

}  // namespace

struct Program::Shared {
  struct Slot {
    std::once_flag made;
    std::optional<Runner> runner;
    std::string problem;
    bool was_cancelled = false;
  };

  Toolchain* toolchain = nullptr;
  Source source;
  RunSettings settings;
  std::array<Slot, static_cast<std::size_t>(Build::covered)> slots;

  void make(Build build, Slot& slot) const {
    const bool exists =
        build == Build::plain || source.language.family == Language::Family::native ||
        (build == Build::recorded && source.language.family == Language::Family::python);
    if (toolchain == nullptr || !exists) return;
    try {
      Source with_arguments = source;
      with_arguments.arguments = source.arguments + settings.arguments;
      Launch launch = toolchain->build(with_arguments, settings.limits, build);
      for (std::string& variable : launch.environment) {
        // The later of two values wins. A leak is shown by where it was allocated.
        if (settings.check_leaks && variable.starts_with("ASAN_OPTIONS="))
          variable += ":detect_leaks=1:malloc_context_size=12";
      }
      launch.links = source.mentioned;
      launch.input_file = settings.input_file;
      launch.output_file = settings.output_file;
      launch.takes_argument = settings.takes_seed;
      launch.partner = settings.partner;
      slot.runner.emplace(std::move(launch), limits_for(source, build, settings.limits));
    } catch (const Cancelled&) {
      slot.was_cancelled = true;
    } catch (const std::exception& error) {
      slot.problem = error.what();
    }
  }
};

Program::Program(Toolchain& toolchain, Source source, RunSettings settings)
    : shared_(std::make_shared<Shared>()) {
  shared_->toolchain = &toolchain;
  shared_->source = std::move(source);
  shared_->settings = std::move(settings);
}

Program::Program(std::string name, Runner runner) : shared_(std::make_shared<Shared>()) {
  shared_->source.name = std::move(name);
  shared_->settings.limits = runner.limits();
  shared_->slots[0].runner = std::move(runner);
}

Program Program::variant(std::string name, fs::path source, const Words& flags) const {
  Source other = shared_->source;
  Words& compile = other.language.compile;
  compile = compile + flags + Words{"-iquote", fs::absolute(other.path).parent_path()};
  other.name = std::move(name);
  other.path = std::move(source);
  RunSettings settings = shared_->settings;
  settings.sanitize = false;
  return {*shared_->toolchain, std::move(other), std::move(settings)};
}

const Source& Program::source() const { return shared_->source; }
const RunSettings& Program::settings() const { return shared_->settings; }

const Runner* Program::runner(Build build) const {
  Shared::Slot& slot = shared_->slots.at(static_cast<std::size_t>(build));
  std::call_once(slot.made, [&] { shared_->make(build, slot); });
  if (slot.was_cancelled) throw Cancelled();
  return slot.runner ? &*slot.runner : nullptr;
}

const Runner& Program::plain() const {
  if (runner(Build::plain) == nullptr) throw Error(shared_->slots[0].problem);
  return *runner(Build::plain);
}

std::vector<std::string> Program::build_problems() const {
  constexpr std::array names = {"plain",  "sanitized", "zeroed",  "traced",
                                "gauged", "bounded",   "recorded"};
  std::vector<std::string> problems;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string& problem = shared_->slots.at(i).problem;
    if (!problem.empty())
      problems.push_back(fmt::format("there is no {} build: {}", names.at(i), problem));
  }
  return problems;
}

bool Program::is_same_as(const Program& other) const {
  const Source& mine = source();
  const Source& theirs = other.source();
  std::error_code not_files;
  // A solver that is linked in has only its name.
  if (mine.path.empty() && (mine.arguments.empty() || theirs.arguments.empty()))
    return mine.name == theirs.name;
  const auto is_same_word = [&](const std::string& a, const std::string& b) {
    return a == b || fs::equivalent(a, b, not_files);
  };
  return is_same_word(mine.path, theirs.path) &&
         std::ranges::equal(mine.parts, theirs.parts, is_same_word) &&
         std::ranges::equal(mine.arguments, theirs.arguments, is_same_word);
}

int Program::cheap_runs() const {
  if (plain().launch().command.empty()) return Budget::cheap_runs;
  if (plain().has_fork_server()) return allowance() > 1 ? 300 : Budget::cheap_runs;
  return allowance() > 2 ? 30 : 400;
}

std::vector<SourceLine> Program::unreached_lines(std::span<const std::string> inputs,
                                                 const Deadline& deadline) const {
  return lockstep::unreached_lines(*shared_->toolchain, source(), plain().launch(), inputs,
                                   deadline);
}

void Program::rest() const {
  for (const Shared::Slot& slot : shared_->slots) {
    if (slot.runner) slot.runner->rest();
  }
}

void make_builds(const Program& program, const std::vector<Build>& builds, int workers) {
  for_each_index(builds.size(), workers, [&](std::size_t index) { program.runner(builds[index]); });
}

void build_all(const std::vector<Program>& programs, const std::vector<Program>& helpers,
               int workers) {
  std::vector<std::function<void()>> jobs;
  for (const Program& program : programs) {
    jobs.emplace_back([&] { program.plain(); });
    jobs.emplace_back([&] { program.sanitized(); });
  }
  for (const Program& helper : helpers) jobs.emplace_back([&] { helper.plain(); });
  for_each_index(jobs.size(), workers, [&](std::size_t index) {
    unpin_worker();  // Some compilers use several threads.
    jobs[index]();
  });
}

}  // namespace lockstep
