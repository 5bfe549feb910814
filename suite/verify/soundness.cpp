// Are the inputs legal, the answers right, and the checker awake?
#include "base/hash.hpp"
#include "base/text.hpp"
#include "judge/checker.hpp"
#include "run/process/workers.hpp"
#include "suite/verify/inquiry.hpp"

namespace lockstep {
namespace {

using enum Check::Status;
constexpr auto soundness = Check::Section::sound;

/// Throws IllegalInput.
Inquiry::Test admit_test(Inquiry& inquiry, const StoredTest& stored) {
  const Context& context = inquiry.context;
  const std::vector<Subtask>& subtasks = inquiry.request.subtasks;
  TestCase test = stored.load();
  test.origin = stored.name;
  std::vector<std::size_t> fits = subtasks_of(test, subtasks, context.stop);
  const auto own = std::ranges::find(subtasks, stored.subtask, &Subtask::name);
  if (stored.is_sample) {
    fits.clear();
  } else if (own != subtasks.end()) {
    TestCase copy = test;
    if (std::ranges::count(fits, own - subtasks.begin()) == 0)
      throw IllegalInput(fmt::format("{} is not legal in the subtask {}: {}", stored.name,
                                     own->name, *own->problem.inputs->vet(copy, context.stop)));
    fits = {static_cast<std::size_t>(own - subtasks.begin())};
  }
  return {inquiry.shelf.put(context.inputs().format().get(), stored.name, std::move(test)), fits};
}

Judgement judge_output(const Context& context, TestCase test, const std::string& output) {
  const Program printer("", Runner([&](std::string_view) { return output; }));
  return context.trial().run(printer, test, {.deadline = context.stop});
}

/// Whether the stored answer stands by a right solution's output.
bool is_backed(const Inquiry& inquiry, TestCase stored) {
  return std::ranges::any_of(inquiry.request.solutions, [&](const Solution& solution) {
    return solution.expected.is_right() &&
           inquiry.context.trial()
               .run(solution.program, stored, {.deadline = inquiry.context.stop})
               .is_checked;
  });
}

/// Gives the test an answer if it has none. Returns what is wrong with the one that it has.
std::optional<std::string> settle_answer(Inquiry& inquiry, Inquiry::Test& test) {
  const Context& context = inquiry.context;
  const TestCase stored = test.stored.load();
  // With no better judge, the file wins against the solutions if any of them agrees with it.
  if (stored.answer && !inquiry.request.has_own_judge && is_backed(inquiry, stored))
    return std::nullopt;
  TestCase fresh = stored;
  fresh.answer.reset();
  try {
    context.trial().answer(fresh, Budget::suite_patience, context.stop);
  } catch (const BrokenHelper&) {
    if (inquiry.request.has_own_judge || !stored.answer) throw;  // Its own row will say so.
  }
  if (!fresh.answer) return std::nullopt;
  if (!stored.answer) {
    test.stored = inquiry.shelf.put(context.inputs().format().get(), test.stored.kind, fresh);
    return std::nullopt;
  }
  std::string objection;
  try {
    objection = judge_output(context, stored, fresh.answer->text).detail;
  } catch (const BrokenHelper& error) {
    objection = error.what();  // As a checker does when the output is better than the answer.
  }
  test.is_confirmed = objection.empty();
  if (test.is_confirmed) return std::nullopt;
  if (inquiry.request.has_own_judge) context.trial().audit(fresh, nullptr, context.stop);
  return fmt::format("{} rejects the {}: {}", stored.answer->file.string(),
                     fresh.answer->by == Answer::By::trusted ? "trusted program" : "reference",
                     objection);
}

/// A way to spoil a right output. It gives no copy where it does not apply.
struct Damage {
  std::string_view result;
  Words (*copies)(std::string_view output);
  /// Many good checkers let it pass.
  bool is_harmless = false;
};

std::size_t start_of_last_token(std::string_view output) {
  return output.substr(0, output.find_last_not_of(" \t\r\n")).find_last_of(" \t\r\n") + 1;
}

const auto damages = std::to_array<Damage>({
    {"an empty output", [](std::string_view) { return Words{""}; }},
    {"an output with every digit or letter changed", garbled},
    {"an output without its last token",
     [](std::string_view output) {
       const std::size_t last = start_of_last_token(output);
       return last == 0 ? Words{} : Words{std::string(output.substr(0, last))};
     }},
    {"an output with another last token",
     [](std::string_view output) {
       const std::size_t last = start_of_last_token(output);
       Words copies = last == 0 ? Words{} : garbled(output.substr(last));
       for (std::string& copy : copies) copy.insert(0, output.substr(0, last));
       return copies;
     }},
    {"more output after the answer",
     [](std::string_view output) { return Words{std::string(output) + "\n7\n"}; }, true},
});

using Outputs = std::vector<std::pair<TestCase, std::string>>;

/// A right output for each of a few tests. A package's answer file may be no more than a hint.
Outputs right_outputs(const Inquiry& inquiry) {
  constexpr std::size_t most = 8;
  const auto right = std::ranges::find_if(inquiry.records, [](const Inquiry::Record& record) {
    return record.has_passed && record.solution->expected.is_right();
  });
  Outputs outputs;
  const std::size_t count = std::min(most, inquiry.tests.size());
  for (std::size_t i = 0; i < count; ++i) {
    TestCase test = inquiry.tests[i * inquiry.tests.size() / count].stored.load();
    std::string output = test.answer ? test.answer->text : "";
    if (right != inquiry.records.end())
      output = right->solution->program.plain().run({.input = test.text}).output;
    if (!trimmed(output).empty()) outputs.emplace_back(std::move(test), std::move(output));
  }
  return outputs;
}

/// What the checker made of one kind of damage.
struct Reactions {
  /// Those where the damage applies, and those of them where it accepted a copy.
  int tests = 0;
  int tests_accepted = 0;
  bool has_rejected = false;
};

Reactions reactions_to(const Damage& damage, const Context& context, const Outputs& outputs) {
  Reactions reactions;
  for (const auto& [test, output] : outputs) {
    const Words copies = damage.copies(output);
    bool has_accepted = false;
    for (const std::string& copy : copies) {
      try {
        if (judge_output(context, test, copy).is_failure()) return {.has_rejected = true};
        has_accepted = true;
      } catch (const BrokenHelper&) {
        continue;  // A crash is neither.
      }
    }
    reactions.tests += !copies.empty();
    reactions.tests_accepted += has_accepted;
  }
  return reactions;
}

}  // namespace

void check_inputs(Inquiry& inquiry) {
  const std::vector<StoredTest>& stored = inquiry.request.tests;
  std::vector<std::optional<Inquiry::Test>> admitted(stored.size());
  Words faults(stored.size());
  Words untidy(stored.size());
  for_each_index(stored.size(), inquiry.context.workers, [&](std::size_t i) {
    inquiry.context.progress.status("validating " + stored[i].name);
    try {
      admitted[i] = admit_test(inquiry, stored[i]);
      if (!stored[i].file.empty() &&
          hash_of(read_file(stored[i].file)) != admitted[i]->stored.input_hash)
        untidy[i] =
            stored[i].name + " has line ends or white space that a strict validator refuses";
    } catch (const IllegalInput& error) {
      faults[i] = split_lines(error.what()).at(0);
    }
  });
  std::erase(faults, "");
  std::erase(untidy, "");
  if (std::ranges::all_of(stored, &StoredTest::is_sample))
    faults.emplace_back("there are only samples");
  for (std::optional<Inquiry::Test>& test : admitted) {
    if (test) inquiry.tests.push_back(std::move(*test));
  }
  std::ranges::stable_sort(inquiry.tests, {},
                           [](const Inquiry::Test& test) { return test.stored.test.extent.total; });
  for (std::size_t index = 0; index < inquiry.request.subtasks.size() && faults.empty(); ++index) {
    const std::string& name = inquiry.request.subtasks[index].name;
    const auto is_in = [&](const Inquiry::Test& test) {
      return std::ranges::count(test.subtasks, index) > 0;
    };
    if (!name.empty() && std::ranges::none_of(inquiry.tests, is_in))
      faults.push_back(fmt::format("the subtask {} has no test", name));
  }
  if (!faults.empty()) return inquiry.add(soundness, "inputs", failed, first_few(faults));
  if (!inquiry.request.knows_the_rules)
    return inquiry.add(soundness, "inputs", unchecked, "give --input-format or --validator");
  inquiry.add(soundness, "inputs", untidy.empty() ? ok : note,
              first_few(Words{fmt::format("all {} are legal", stored.size())} + untidy));
}

Words settle_answers(Inquiry& inquiry) {
  if (!inquiry.context.trial().compares_outputs()) return {};
  Words disputes(inquiry.tests.size());
  for_each_index(disputes.size(), inquiry.context.workers, [&](std::size_t i) {
    inquiry.context.progress.status("answering " + inquiry.tests[i].stored.kind);
    disputes[i] = settle_answer(inquiry, inquiry.tests[i]).value_or("");
  });
  for (std::size_t i = disputes.size(); i-- > 0;) {
    if (!disputes[i].empty())
      inquiry.tests.erase(inquiry.tests.begin() + static_cast<std::ptrdiff_t>(i));
  }
  std::erase(disputes, "");
  return disputes;
}

void check_answers(Inquiry& inquiry, const Words& disputes) {
  if (!inquiry.context.trial().compares_outputs()) return;
  if (!disputes.empty()) return inquiry.add(soundness, "answers", failed, first_few(disputes));
  std::size_t stored = 0;
  std::size_t confirmed = 0;
  for (const Inquiry::Test& test : inquiry.tests) {
    const std::optional<Answer>& answer = test.stored.test.answer;
    stored += answer && answer->by == Answer::By::file;
    confirmed += answer && answer->by == Answer::By::file && test.is_confirmed;
  }
  const std::size_t all = inquiry.tests.size();
  std::string detail = fmt::format("{} of {} are confirmed", confirmed, all);
  if (stored < all)
    detail += fmt::format("; {} no answer file",
                          all - stored == 1 ? "1 has" : fmt::format("{} have", all - stored));
  if (confirmed < stored) detail += "; a fast --trusted program would check the rest";
  inquiry.add(soundness, "answers",
              confirmed == 0    ? unchecked
              : confirmed < all ? note
                                : ok,
              detail);
}

void check_checker(Inquiry& inquiry) {
  const Context& context = inquiry.context;
  if (!context.trial().compares_outputs()) {
    if (const auto doubt = context.trial().doubt())
      return inquiry.add(soundness, "interactor", failed, *doubt);
    const bool has_been_tried = std::ranges::any_of(inquiry.tests, &Inquiry::Test::is_confirmed);
    return inquiry.add(
        soundness, "interactor", has_been_tried ? ok : unchecked,
        has_been_tried ? "it rejects a damaged dialogue" : "no right solution passed");
  }
  if (!inquiry.request.has_checker) return;
  context.progress.status("trying the checker on damaged outputs");
  const auto outputs = right_outputs(inquiry);
  if (outputs.empty()) return inquiry.add(soundness, "checker", unchecked, "no output to damage");
  Check row{.name = "checker"};
  Words remarks;
  for (const Damage& damage : damages) {
    const Reactions reactions = reactions_to(damage, context, outputs);
    if (reactions.has_rejected || reactions.tests == 0) continue;
    // Any one damaged output may happen to be right too.
    const bool is_blind = reactions.tests_accepted == reactions.tests;
    remarks.push_back(fmt::format("it {} {}",
                                  is_blind ? "accepts"
                                  : reactions.tests_accepted > 0
                                      ? "accepts, or gives no verdict on,"
                                      : "gives no verdict on",
                                  damage.result));
    row.status = std::max(row.status, is_blind && !damage.is_harmless ? failed : note);
  }
  row.detail =
      remarks.empty() ? "it rejects empty, cut, changed and padded outputs" : first_few(remarks);
  inquiry.result.checks.push_back(std::move(row));
}

}  // namespace lockstep
