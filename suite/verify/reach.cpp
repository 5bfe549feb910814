// What the tests never touch. None of it proves a fault.
#include "base/text.hpp"
#include "suite/verify/inquiry.hpp"

namespace lockstep {
namespace {

void add_gaps(Inquiry& inquiry, std::string name, const Words& gaps, std::string otherwise) {
  inquiry.add(Check::Section::strong, std::move(name),
              gaps.empty() ? Check::Status::ok : Check::Status::note,
              gaps.empty() ? std::move(otherwise) : first_few(gaps));
}

void add_unchecked(Inquiry& inquiry, std::string name, std::string why) {
  inquiry.add(Check::Section::strong, std::move(name), Check::Status::unchecked, std::move(why));
}

void check_bounds(Inquiry& inquiry) {
  const auto& format = inquiry.context.inputs().format();
  if (!format) return add_unchecked(inquiry, "bounds", "give --input-format");
  const std::vector<Candidate*> tests = inquiry.stored_tests();
  add_gaps(inquiry, "bounds", unreached_bounds(*format, {tests.begin(), tests.end()}),
           "every constant bound and every operation is reached");
}

void check_lines(Inquiry& inquiry) {
  const Program* const solution = mutable_solution(inquiry);
  if (solution == nullptr)
    return add_unchecked(inquiry, "lines", "it takes a fast, right solution in C or C++");
  inquiry.context.progress.status(solution->name() + ": looking for lines never reached");
  Words inputs;
  std::vector<SourceLine> unreached;
  try {
    // The cheap tests mostly reach all, and gcov's build is slow.
    for (const bool is_cheap : {true, false}) {
      for (const Inquiry::Test& test : inquiry.tests) {
        if ((fs::file_size(test.stored.input) <= Budget::cheap_bytes) == is_cheap)
          inputs.push_back(read_file(test.stored.input));
      }
      if (!inputs.empty()) unreached = solution->unreached_lines(inputs, inquiry.context.stop);
      if (!inputs.empty() && unreached.empty()) break;
    }
  } catch (const Error& error) {
    return add_unchecked(inquiry, "lines", error.what());
  }
  Words gaps;
  for (const SourceLine& line : unreached)
    gaps.push_back(
        fmt::format("no test runs {}:{}: {}", line.file, line.number, shortened(line.text, 60)));
  add_gaps(inquiry, "lines", gaps, fmt::format("every line of {} is run", solution->name()));
}

void check_variety(Inquiry& inquiry) {
  std::map<std::string, std::vector<const Candidate*>> by_class;
  std::size_t answered = 0;
  for (const Inquiry::Test& test : inquiry.tests) {
    if (test.stored.test.answer) by_class[test.stored.answer_class].push_back(&test.stored);
    answered += test.stored.test.answer.has_value();
  }
  if (answered == 0 || !inquiry.context.trial().compares_outputs()) return;
  const auto& [dull, alike] = *std::ranges::max_element(
      by_class, {}, [](const auto& entry) { return entry.second.size(); });
  std::string answer = read_file(alike[0]->answer);
  std::ranges::replace(answer, '\n', ' ');
  const bool is_a_token = answer.find(dull) != std::string::npos;
  const bool is_dull = alike.size() > 2 && 3 * alike.size() > 2 * answered;
  inquiry.add(Check::Section::strong, "variety", is_dull ? Check::Status::note : Check::Status::ok,
              fmt::format("{} in {}{}", counted(std::ssize(by_class), "different answer"),
                          counted(answered, "test"),
                          alike.size() == 1
                              ? ""
                              : fmt::format("; {} are `{}`", alike.size(),
                                            shortened(is_a_token ? dull : trimmed(answer), 30))));
}

}  // namespace

void check_reach(Inquiry& inquiry) {
  check_bounds(inquiry);
  check_lines(inquiry);
  check_variety(inquiry);
}

}  // namespace lockstep
