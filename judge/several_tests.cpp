#include "judge/several_tests.hpp"

#include "base/text.hpp"
#include "gen/format/builder.hpp"
#include "gen/format/eraser.hpp"
#include "gen/format/reader.hpp"

namespace lockstep {
namespace {

/// An input with more tests is cut into this many runs of them.
constexpr gen::Value most_parts = 4;

bool has_a_size_inside(const gen::Format& format) {
  return std::ranges::any_of(format.sizes(),
                             [](const gen::Symbol* size) { return size->loop != gen::no_symbol; });
}

/// Whether the whole format is a count, and a loop over that many tests. Points and operations have
/// that shape too, so only the count's name can tell.
bool is_made_of_tests(const gen::Format& format) {
  constexpr std::array names = {"t", "T", "tc", "TC", "tests", "cases", "test_cases", "testcases"};
  if (format.symbols.size() < 2 || std::ranges::count(names, format[0].name) == 0) return false;
  const gen::Symbol& loop = format[1];
  const auto is_outside = [&](const gen::Symbol& symbol) {
    return symbol.is_field() && symbol.id > loop.last;
  };
  return loop.kind == gen::Symbol::Kind::loop && format[0].is_size &&
         std::ranges::none_of(format.symbols, is_outside);
}

/// The case with only its tests from `first` up to `last`.
std::optional<gen::Case> only(const gen::Format& format, const gen::Case& cells, gen::Value first,
                              gen::Value last) {
  std::optional<gen::Case> rest = cells;
  for (const auto& [from, to] : {std::pair{last, cells[0].value}, {0, first}}) {
    if (!rest || from == to) continue;
    rest = gen::repair(
        format, gen::erase(format, *rest,
                           {.first = from, .count = to - from, .mode = gen::Erasure::Mode::plain}));
  }
  return rest && (*rest)[0].value == last - first ? rest : std::nullopt;
}

/// With the number of each "Case #1" or "Test 1" at the start of a line raised by `earlier`.
std::string renumbered(std::string_view output, gen::Value earlier) {
  std::string text;
  for (const std::string_view line : split_lines(output)) {
    const std::size_t start = std::min(line.find_first_of("0123456789"), line.size());
    const std::size_t end = std::min(line.find_first_not_of("0123456789", start), line.size());
    const std::string_view label = line.substr(0, start);
    const bool is_heading =
        std::ranges::any_of(std::array{"ase", "ASE", "est", "cenario", "et ", "#"},
                            [&](const char* word) { return label.find(word) != label.npos; });
    const auto number = is_heading ? parse_integer(line.substr(start, end - start)) : std::nullopt;
    text += number ? fmt::format("{}{}{}\n", label, *number + earlier, line.substr(end))
                   : fmt::format("{}\n", line);
  }
  return text;
}

}  // namespace

void hold_to_itself(Judgement& judgement, const TestCase& test, const InputSpace& inputs,
                    const Comparison& comparison,
                    const std::function<Run(const TestCase&)>& run_alone,
                    const Deadline& deadline) {
  if (test.extent.is_in_bytes || !test.is_cheap() || !is_made_of_tests(*inputs.format())) return;
  const gen::Format& format = *inputs.format();
  const gen::Case cells = gen::read(format, test.cells_text());
  const gen::Value tests = cells[0].value;
  const gen::Value parts = std::min(tests, most_parts);
  const std::string& output = judgement.run.output;
  std::string apart;
  std::string as_printed;
  for (gen::Value i = 0; i < parts && parts > 1; ++i) {
    const gen::Value first = tests * i / parts;
    const auto some = only(format, cells, first, tests * (i + 1) / parts);
    if (!some) return;
    TestCase part = make_case(format, *some);
    if (inputs.vet(part, deadline)) return;
    const Run run = run_alone(part);
    // The first test is alone either way, so if it differs, these are no separate tests.
    if (!run.succeeded() || (i == 0 && !output.starts_with(trimmed(run.output)))) return;
    apart += renumbered(run.output, first);
    as_printed += run.output + '\n';
  }
  // Blank lines between tests are no part of any.
  const Comparison by_tokens{.tolerance = comparison.tolerance};
  const auto difference = parts > 1 ? compare(apart, output, by_tokens) : std::nullopt;
  if (!difference || !compare(as_printed, output, by_tokens)) return;
  // One answer for all may be right, where a test is no more than a line.
  if (split_lines(apart).size() != split_lines(output).size() && !has_a_size_inside(format)) return;
  judgement.verdict = Verdict::wrong_answer;
  judgement.detail = fmt::format(
      "{}\nit answers a test differently alone (expected) and after others (actual); look for "
      "state "
      "that is not reset, or input left unread",
      describe(*difference, apart, output));
  judgement.difference = difference;
  judgement.expected = std::move(apart);
}

}  // namespace lockstep
