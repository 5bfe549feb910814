#include "judge/checker.hpp"

namespace lockstep {
namespace {

/// testlib's codes for a wrong answer and its presentation errors.
constexpr std::array testlib_rejects = {1, 2, 4, 7, 8};

Job job_for(const Helper& checker, const Submitted& submitted, const Deadline& deadline) {
  Job job = checking_job(checker.conventions, submitted.input,
                         submitted.answer.value_or(submitted.output));
  job.deadline = deadline;
  (checker.conventions == Conventions::kattis ? job.input : job.files["output"]) = submitted.output;
  return job;
}

std::optional<double> score_of(const Helper& checker, const Submitted& submitted, const Run& run) {
  // An output that stands in for the answer is also what a faulty answer file means.
  const bool rejects_the_answer = checker.conventions == Conventions::testlib &&
                                  exited_on_purpose(run) && run.code == testlib_fails;
  const auto score = score_of(checker.conventions, run);
  return !score && rejects_the_answer && !submitted.answer ? 0.0 : score;
}

Helper::IsSound gives_score(const Helper& checker, const Submitted& submitted) {
  return [&](const Run& run) { return score_of(checker, submitted, run).has_value(); };
}

struct Mark {
  double score = 0;
  std::string reason;
};

Mark mark(const Helper& checker, const Submitted& submitted, const Deadline& deadline) {
  const Run run = checker.run(job_for(checker, submitted, deadline),
                              gives_score(checker, submitted), submitted.input);
  return {*score_of(checker, submitted, run), reason_given(run)};
}

Submitted answer_as_output(const Submitted& submitted) {
  return {submitted.input, *submitted.answer, submitted.answer};
}

}  // namespace

std::optional<Objection> Checker::objection(const Submitted& submitted,
                                            const Deadline& deadline) const {
  if (!helper) {
    const auto difference = compare(*submitted.answer, submitted.output, comparison);
    if (!difference) return std::nullopt;
    return Objection{describe(*difference, *submitted.answer, submitted.output), difference};
  }
  const auto [score, reason] = mark(*helper, submitted, deadline);
  if (score == full_score) return std::nullopt;
  // Points have no known maximum, so they are enough if the answer gets no more.
  if (score > 0 &&
      (submitted.answer ? score >= mark(*helper, answer_as_output(submitted), deadline).score
                        : reason.starts_with("points ")))
    return std::nullopt;
  return Objection{"the checker says: " + reason};
}

bool Checker::notices_damage(const Submitted& submitted, const Deadline& deadline) const {
  const auto score = [&](std::string_view output) {
    const Submitted probe{submitted.input, output, submitted.answer};
    return score_of(*helper, probe, helper->program.plain().run(job_for(*helper, probe, deadline)));
  };
  // Even a crash on one of these shows that the checker looks.
  const auto whole = score(submitted.output);
  return std::ranges::any_of(garbled(submitted.output), [&](const std::string& damaged) {
    return score(damaged).value_or(0) < whole;
  });
}

std::optional<Objection> Checker::disagreement(const Submitted& submitted,
                                               const Deadline& deadline) const {
  if (auto forwards = objection(submitted, deadline); forwards || !helper) return forwards;
  const auto [score, reason] =
      mark(*helper, {submitted.input, *submitted.answer, submitted.output}, deadline);
  if (score > 0) return std::nullopt;
  return Objection{"with their places changed, the checker says: " + reason};
}

void Checker::audit_acceptance(const Submitted& right, const Deadline& deadline) const {
  if (!helper) return;
  if (const Mark own = mark(*helper, right, deadline); own.score <= 0)
    helper->blame("rejects the expected answer too: " + own.reason, right.input);
}

void Checker::audit_rejection(const Submitted& submitted, const Deadline& deadline) const {
  if (!helper) return;
  const double score = mark(*helper, submitted, deadline).score;
  for (const Run& run : helper->rerun(job_for(*helper, submitted, deadline),
                                      gives_score(*helper, submitted), submitted.input)) {
    if (score_of(*helper, submitted, run) != score || score == full_score)
      helper->blame("gives one output different verdicts", submitted.input);
  }
}

Job checking_job(Conventions conventions, std::string_view input, std::string_view answer) {
  Job job{.files = {{"input", input}, {"answer", answer}}};
  if (conventions == Conventions::kattis) {
    job.message_file = "feedback/judgemessage.txt";
    job.files[job.message_file] = "";
  }
  return job;
}

std::optional<double> score_of(Conventions conventions, const Run& run) {
  if (run.end != Run::End::exited) return std::nullopt;
  if (conventions == Conventions::kattis) {
    if (run.code == kattis_accepts) return full_score;
    return run.code == kattis_rejects ? std::optional(0.0) : std::nullopt;
  }
  // The exit code of a partial score may be any, even 0.
  for (const std::string_view prefix : {"partially correct (", "points "}) {
    if (run.errors.starts_with(prefix) && (prefix != "points " || run.code == 7))
      return std::strtod(run.errors.c_str() + prefix.size(), nullptr);
  }
  if (!exited_on_purpose(run)) return std::nullopt;
  if (run.code == 0) return full_score;
  return std::ranges::count(testlib_rejects, run.code) > 0 ? std::optional(0.0) : std::nullopt;
}

std::vector<std::string> garbled(std::string_view output) {
  std::vector<std::string> copies;
  // Numbers go both ways, since one way may look like a better answer.
  for (const std::string_view wheel :
       {"01234567891", "98765432109",
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZa().#+*-("}) {
    std::string copy(output);
    for (char& c : copy) {
      if (const std::size_t at = wheel.find(c); at != std::string_view::npos) c = wheel[at + 1];
    }
    if (copy != output) copies.push_back(std::move(copy));
  }
  return copies;
}

Words checker_arguments(Conventions conventions) {
  const std::string folder(private_folder);
  if (conventions == Conventions::kattis)
    return {folder + "/input", folder + "/answer", folder + "/feedback/"};
  return {folder + "/input", folder + "/output", folder + "/answer"};
}

}  // namespace lockstep
