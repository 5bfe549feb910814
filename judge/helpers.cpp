#include "judge/helpers.hpp"

#include <csignal>

#include "base/text.hpp"

namespace lockstep {
namespace {

/// One that takes its seed for a size would never end.
constexpr Seconds generator_time{15};
constexpr int kattis_accepts = 42;
constexpr int kattis_rejects = 43;

std::string objection_from(const Run& run) {
  const std::string words = last_words(run.errors.empty() ? run.output : run.errors, 3);
  return words.empty() ? "it " + run.ending() : words;
}

std::string_view hint_for(const Problem& problem, const Run& run) {
  const bool speaks_kattis = run.code == kattis_accepts || run.code == kattis_rejects;
  return speaks_kattis && problem.conventions == Conventions::testlib
             ? "that code is Kattis's; add --conventions kattis"
             : "";
}

}  // namespace

Run run_helper(const Program& helper, Job job, const std::function<bool(const Run&)>& is_sound) {
  Run run = helper.plain().run(job);
  if (is_sound(run) || run.end == Run::End::cancelled || !run.was_served) return run;
  job.fresh = true;
  run = helper.plain().run(job);
  if (is_sound(run) && run.end != Run::End::out_of_time) helper.plain().give_up_fast_path();
  return run;
}

std::string last_words(std::string_view errors, std::size_t lines) {
  const auto all = split_lines(trimmed(errors));
  std::vector<std::string> kept;
  for (std::size_t i = all.size() - std::min(all.size(), lines); i < all.size(); ++i) {
    kept.push_back(shortened(all[i], 200));
  }
  return fmt::to_string(fmt::join(kept, "\n"));
}

void fail_helper(std::string_view role, const Program& helper, const Run& run,
                 std::string_view input, std::string_view hint) {
  std::string message = fmt::format("the {} {} {}", role, helper.name(), run.ending());
  const std::string words = last_words(run.errors);
  for (const std::string_view line : split_lines(words)) message += fmt::format("\n  | {}", line);
  if (!hint.empty()) message += fmt::format("\n  hint:  {}", hint);
  throw BrokenHelper(message, std::string(input));
}

std::optional<Test> run_generator(const Problem& problem, std::uint64_t seed) {
  const Program& generator = *problem.generator;
  Run run = run_helper(
      generator, {.time = generator_time, .argument = std::to_string(seed)},
      [](const Run& ended) { return ended.succeeded() || ended.end == Run::End::out_of_time; });
  if (run.end == Run::End::cancelled) return std::nullopt;
  if (!run.succeeded()) {
    fail_helper("generator", generator, run, "",
                fmt::format("its last argument, {}, is a seed and not a size", seed));
  }
  const std::string name = fmt::format("{} {}", generator.name(), seed);
  if (trimmed(run.output).empty() && !problem.format) {
    throw BrokenHelper(fmt::format("the generator printed nothing, as `{}`", name), "");
  }
  if (!run.output.ends_with('\n')) run.output += '\n';
  try {
    return read_test(problem.format.get(), run.output, name);
  } catch (const IllegalInput& error) {
    throw BrokenHelper(fmt::format("the generator made an illegal input: {}", error.what()),
                       run.output);
  }
}

std::optional<std::string> validator_objection(const Problem& problem, std::string_view input) {
  if (!problem.validator) return std::nullopt;
  // A failed assertion is a common way to say no.
  const auto gives_verdict = [](const Run& run) {
    return run.end == Run::End::exited || run.end == Run::End::cancelled ||
           (run.end == Run::End::signalled && run.code == SIGABRT);
  };
  const Run run = run_helper(*problem.validator, {.input = input}, gives_verdict);
  const int accepts = problem.conventions == Conventions::kattis ? kattis_accepts : 0;
  if (run.end == Run::End::exited && run.code == accepts) return std::nullopt;
  if (!gives_verdict(run) || (run.code == kattis_accepts && accepts == 0)) {
    fail_helper("validator", *problem.validator, run, input, hint_for(problem, run));
  }
  return objection_from(run);
}

Words checker_arguments(Conventions conventions) {
  const std::string folder(private_folder);
  if (conventions == Conventions::kattis)
    return {folder + "/input", folder + "/answer", folder + "/feedback/"};
  return {folder + "/input", folder + "/output", folder + "/answer"};
}

std::optional<std::string> checker_objection(const Problem& problem, std::string_view input,
                                             std::string_view output, std::string_view answer,
                                             bool answer_is_known) {
  Job job{.files = {{"input", input}, {"answer", answer}}};
  int accepts = 0;
  // testlib's wrong answer, presentation errors and partial score; and a faulty answer file.
  std::vector<int> rejects = {1, 2, 4, 7, 8, answer_is_known ? 1 : 3};
  if (problem.conventions == Conventions::kattis) {
    job.input = output;
    job.message_file = "feedback/judgemessage.txt";
    job.files[job.message_file] = "";
    accepts = kattis_accepts;
    rejects = {kattis_rejects};
  } else {
    job.files["output"] = output;
  }
  const auto is_sound = [&](const Run& run) {
    return run.end == Run::End::exited &&
           (run.code == accepts || std::ranges::count(rejects, run.code) > 0);
  };
  const Run run = run_helper(*problem.checker, job, is_sound);
  if (run.end == Run::End::cancelled) return std::nullopt;
  if (!is_sound(run)) fail_helper("checker", *problem.checker, run, input, hint_for(problem, run));
  return run.code == accepts ? std::nullopt : std::optional(objection_from(run));
}

}  // namespace lockstep
