#include "judge/several_tests.hpp"

#include <iterator>
#include <sstream>

#include "base/text.hpp"
#include "gen/format/builder.hpp"
#include "gen/format/eraser.hpp"
#include "gen/format/reader.hpp"

namespace lockstep {
namespace {

/// Each costs a run.
constexpr gen::Value most_tests = 5;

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

/// The case with only one of its tests.
std::optional<gen::Case> only(const gen::Format& format, const gen::Case& cells, gen::Value index) {
  std::optional<gen::Case> rest = cells;
  for (const auto& [from, to] : {std::pair{index + 1, cells[0].value}, {0, index}}) {
    if (!rest || from == to) continue;
    const gen::Erasure erasure{
        .first = from, .count = to - from, .mode = gen::Erasure::Mode::plain};
    rest = gen::repair(format, gen::erase(format, *rest, erasure));
  }
  return rest && (*rest)[0].value == 1 ? rest : std::nullopt;
}

using Strings = std::vector<std::string>;

Strings tokens_of(std::string_view text) {
  std::istringstream stream{std::string(text)};
  return {std::istream_iterator<std::string>(stream), {}};
}

/// Whether a test that is `index` places after the first would print `later` for the label `first`,
/// as with "#1:" and "#3:", "1st" and "3rd", or "A" and "C".
bool is_renumbered(std::string first, const std::string& later, std::size_t index) {
  const auto number_in = [](const std::string& token) {
    const std::size_t start = token.find_first_of("0123456789");
    return start == std::string::npos ? -1 : std::strtoll(&token[start], nullptr, 10);
  };
  const auto number = number_in(first);
  if (number == 0 || number == 1) return std::cmp_equal(number_in(later), number + index);
  if (first[0] == 'A' && (first.size() == 1 || !std::isalpha(first[1]))) first[0] += index;
  return first == later;
}

/// How many of the tests' lone outputs `together` goes through, in order, but for labels in their
/// first lines and for rules between them. If all, nothing must be left.
std::size_t tests_that_agree(const Strings& alone, const Strings& together, const Comparison& how) {
  const auto is_rule = [](const std::string& token) {
    return std::ranges::none_of(token, [](unsigned char c) { return std::isalnum(c); });
  };
  auto next = together.begin();
  for (std::size_t index = 0; index < alone.size(); ++index) {
    const std::string_view output = trimmed(alone[index]);
    const Strings tokens = tokens_of(output);
    const std::size_t labels = tokens_of(output.substr(0, output.find('\n'))).size();
    for (std::size_t at = 0; at < tokens.size(); ++at, ++next) {
      while (at == 0 && next != together.end() && *next != tokens[0] && is_rule(*next)) ++next;
      // A label has something after it.
      const bool may_be_a_label = at < labels && at + 1 < tokens.size();
      if (next == together.end() || (compare(tokens[at], *next, how) &&
                                     !(may_be_a_label && is_renumbered(tokens[at], *next, index))))
        return index;
    }
  }
  return alone.size() - !std::all_of(next, together.end(), is_rule);
}

/// Whether only the spaces or the order differ. Another order is more often another right answer
/// than a fault.
bool has_the_same_words(const Strings& alone, Strings together) {
  Strings apart = tokens_of(fmt::to_string(fmt::join(alone, "")));
  if (fmt::to_string(fmt::join(apart, "")) == fmt::to_string(fmt::join(together, ""))) return true;
  std::ranges::sort(apart);
  std::ranges::sort(together);
  return apart == together;
}

/// Whether the outputs differ in a way that no right program has an excuse for.
bool contradict(const Strings& alone, std::string_view together, const Comparison& comparison) {
  const Comparison how{.tolerance = comparison.tolerance.value_or(1e-9), .ignores_case = true};
  const Strings tokens = tokens_of(together);
  // A title comes only once.
  Strings untitled = alone;
  const std::string title = alone[0].substr(0, alone[0].find('\n') + 1);
  for (std::string& output : std::span(untitled).subspan(1)) {
    if (output.starts_with(title) && trimmed(output) != trimmed(title))
      output.erase(0, title.size());
  }
  return std::ranges::none_of(std::array{alone, untitled}, [&](const Strings& outputs) {
    const std::size_t agreeing = tests_that_agree(outputs, tokens, how);
    // The first test is alone either way, so if it differs, these are no separate tests.
    return agreeing == 0 || agreeing == alone.size() || has_the_same_words(outputs, tokens);
  });
}

}  // namespace

bool may_choose_at_random(const Source& source) {
  return std::ranges::any_of(std::array{"rand()", "random", "Random", "mt19937", "rand::"},
                             [&](const char* words) { return mentions(source, words); });
}

void hold_to_itself(Judgement& judgement, const TestCase& test, const InputSpace& inputs,
                    const Comparison& comparison,
                    const std::function<Run(const TestCase&)>& run_alone,
                    const Deadline& deadline) {
  if (test.extent.is_in_bytes || !test.is_cheap() || !is_made_of_tests(*inputs.format())) return;
  const gen::Format& format = *inputs.format();
  const gen::Case cells = gen::read(format, test.cells_text());
  if (cells[0].value < 2 || cells[0].value > most_tests) return;
  Strings alone;
  for (gen::Value index = 0; index < cells[0].value; ++index) {
    const auto one = only(format, cells, index);
    if (!one) return;
    TestCase part = make_case(format, *one);
    if (inputs.vet(part, deadline)) return;
    const Run run = run_alone(part);
    if (!run.succeeded()) return;
    alone.push_back(run.output + (run.output.ends_with('\n') ? "" : "\n"));
  }
  const std::string& together = judgement.run.output;
  std::string apart = fmt::to_string(fmt::join(alone, ""));
  // One answer for all may be right, where a test is no more than a line.
  const bool may_be_a_total =
      split_lines(apart).size() != split_lines(together).size() && !has_a_size_inside(format);
  if (may_be_a_total || !contradict(alone, together, comparison)) return;
  judgement.verdict = Verdict::wrong_answer;
  judgement.detail =
      "it answers a test differently alone (expected) and after others (actual); look for state "
      "that is not reset, or input left unread";
  judgement.expected = std::move(apart);
}

}  // namespace lockstep
