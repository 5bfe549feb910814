#include "suite/shelf.hpp"

#include <ranges>

#include "base/hash.hpp"
#include "fuzz/stress/answer_class.hpp"
#include "gen/format/reader.hpp"
#include "gen/format/writer.hpp"

namespace lockstep {
namespace {

constexpr gen::Interval nothing_reached{gen::Interval::infinity, -gen::Interval::infinity};

}  // namespace

TestCase Candidate::load() const {
  TestCase whole = test;
  whole.text = read_file(input);
  if (whole.answer) whole.answer->text = read_file(answer);
  return whole;
}

Candidate Shelf::put(const gen::Format* format, std::string kind, TestCase test) {
  const fs::path stem = folder_.path() / std::to_string(files_++);
  Candidate candidate{.kind = std::move(kind),
                      .input = stem.string() + ".in",
                      .answer = stem.string() + ".ans",
                      .input_hash = hash_of(test.text)};
  candidate.reach.assign(format == nullptr ? 0 : format->symbols.size(), nothing_reached);
  // An encoded sample has no cells.
  if (!test.extent.is_in_bytes) {
    const gen::Case cells =
        gen::read_strictly(*format, test.cells_text(), fmt::format("a test ({})", candidate.kind));
    test.extent = make_case(*format, cells).extent;
    for (const auto [symbol, value] : cells)
      candidate.reach[symbol] = candidate.reach[symbol] | gen::Interval{value, value};
  }
  write_file(candidate.input, std::exchange(test.text, {}));
  if (test.answer) {
    candidate.answer_class = answer_class(test.answer->text);
    write_file(candidate.answer, std::exchange(test.answer->text, {}));
  }
  candidate.test = std::move(test);
  return candidate;
}

std::vector<std::string> unreached_bounds(const gen::Format& format,
                                          const std::vector<const Candidate*>& candidates) {
  std::vector<std::string> warnings;
  for (const gen::Symbol& symbol : format.symbols) {
    gen::Interval reach = nothing_reached;
    for (const Candidate* candidate : candidates) reach = reach | candidate->reach[symbol.id];
    if (symbol.is_tag() && reach.empty())
      warnings.push_back(fmt::format("no test has operation {}", symbol.name));
    // A bound that depends on other fields has no one value to reach.
    if (!symbol.is_field() || symbol.holds_ranks() || reach.empty() || !symbol.bounded_by.empty())
      continue;
    for (const auto& [bound, nearest] :
         {std::pair{symbol.range.low, reach.low}, {symbol.range.high, reach.high}}) {
      if (bound == nearest || !gen::Interval::of_values().contains(bound)) continue;
      warnings.push_back(fmt::format("no test has {} = {}; the nearest is {}", symbol.full_name,
                                     gen::decimal(bound, symbol.digits),
                                     gen::decimal(nearest, symbol.digits)));
    }
  }
  return warnings;
}

bool alone_reaches_a_bound(const gen::Format& format, const Groups& groups, const Candidate& test) {
  std::vector<const Candidate*> tests;
  for (const Candidate& other : groups | std::views::join) {
    if (&other != &test) tests.push_back(&other);
  }
  const std::size_t unreached = unreached_bounds(format, tests).size();
  tests.push_back(&test);
  return unreached_bounds(format, tests).size() < unreached;
}

}  // namespace lockstep
