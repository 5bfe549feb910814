#include "judge/program.hpp"

#include <array>
#include <atomic>

#include "base/error.hpp"

namespace lockstep {
namespace {

Limits limits_for(const Source& source, Build build, Limits limits) {
  constexpr std::size_t virtual_machine_bytes = 160 * mebibyte;
  if (source.language.family == Language::Family::java)
    limits.memory_bytes += virtual_machine_bytes;
  if (build == Build::sanitized) {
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
    std::optional<Subject> subject;
    std::string problem;
  };

  Toolchain* toolchain = nullptr;
  Source source;
  RunSettings settings;
  std::array<Slot, 3> slots;

  void make(Build build, Slot& slot) const {
    const bool exists = build == Build::plain || source.language.family == Language::Family::native;
    if (toolchain == nullptr || !exists) return;
    try {
      Source with_arguments = source;
      with_arguments.arguments = source.arguments + settings.arguments;
      Launch launch = toolchain->build(with_arguments, settings.limits, build);
      launch.links = source.mentioned;
      launch.input_file = settings.input_file;
      launch.output_file = settings.output_file;
      launch.takes_argument = settings.takes_seed;
      slot.subject.emplace(std::move(launch), limits_for(source, build, settings.limits));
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

Program::Program(std::string name, Subject subject) : shared_(std::make_shared<Shared>()) {
  shared_->source.name = std::move(name);
  shared_->settings.limits = subject.limits();
  shared_->slots[0].subject = std::move(subject);
}

const Source& Program::source() const { return shared_->source; }
const RunSettings& Program::settings() const { return shared_->settings; }

const Subject* Program::subject(Build build) const {
  Shared::Slot& slot = shared_->slots.at(static_cast<std::size_t>(build));
  std::call_once(slot.made, [&] { shared_->make(build, slot); });
  return slot.subject ? &*slot.subject : nullptr;
}

const Subject& Program::plain() const {
  if (subject(Build::plain) == nullptr) throw Error(shared_->slots[0].problem);
  return *subject(Build::plain);
}

std::vector<std::string> Program::build_problems() const {
  constexpr std::array names = {"plain", "sanitized", "traced"};
  std::vector<std::string> problems;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string& problem = shared_->slots.at(i).problem;
    if (!problem.empty())
      problems.push_back(fmt::format("there is no {} build: {}", names.at(i), problem));
  }
  return problems;
}

std::vector<SourceLine> Program::unreached_lines(std::span<const std::string> inputs) const {
  return lockstep::unreached_lines(*shared_->toolchain, source(), plain().launch(), inputs);
}

void Program::rest() const {
  for (const Shared::Slot& slot : shared_->slots) {
    if (slot.subject) slot.subject->rest();
  }
}

void build_all(const std::vector<Program>& programs, int workers) {
  // Compilers are left unpinned, as some use several threads.
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t job = next++; job < 2 * programs.size(); job = next++) {
      const Program& program = programs[job / 2];
      if (job % 2 == 1) {
        program.sanitized();
      } else if (program.subject(Build::plain) == nullptr) {
        next = 2 * programs.size();
      }
    }
  };
  {
    std::vector<std::jthread> others;
    for (int number = 1; number < workers; ++number) others.emplace_back(work);
    work();
  }
  for (const Program& program : programs) program.plain();
}

}  // namespace lockstep
