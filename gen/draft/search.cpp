#include "gen/draft/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <set>

#include "base/text.hpp"

namespace lockstep::drafting {
namespace {

constexpr int max_expansions = 1500;
constexpr std::size_t max_steps = 40;
/// Shapes in one situation differ only in the counts that they offer, so the cheapest few will do.
constexpr int max_arrivals = 3;
/// Within a loop, later rounds may yet tell them apart.
constexpr int max_arrivals_in_loop = 16;
/// In tokens. Large samples get more, so that a right outline can always be followed.
constexpr std::int64_t base_budget = 3'000'000;
constexpr std::int64_t walks_of_large_samples = 40;

constexpr int mixed_column_cost = 30;
constexpr int unused_options_cost = 20;
constexpr int idle_loop_cost = 20;
constexpr int learned_option_cost = 8;
constexpr int learned_field_cost = 2;
constexpr int unnoticed_tag_cost = 25;

std::string signature(const Reading& reading) {
  std::string text = fmt::format("{} {}", reading.next.step, reading.next.field);
  for (const Step& step : reading.shape) {
    text += fmt::format("\n{} {} {} {}", static_cast<int>(step.kind), step.tag, step.until,
                        step.count ? to_text(*step.count) : "");
    for (const Field& field : step.fields) {
      text += fmt::format(";{} {} {} {}", field.name, field.is_list, field.is_text(),
                          field.length ? to_text(*field.length) : "");
    }
  }
  return text;
}

/// Where a reading stands in the outline, in its loops and in the samples.
std::string situation(const Reading& reading, const std::vector<Frontier>& frontiers) {
  std::string text = fmt::format("{} {}", reading.next.step, reading.next.field);
  for (const Frontier& at : frontiers) text += fmt::format(" {}", at.rest.size());
  for (const int open : loops_around(reading.shape, std::ssize(reading.shape))) {
    const Step& loop = reading.shape[open];
    text += fmt::format(";{} {}", open, loop.count ? to_text(*loop.count) : loop.until);
  }
  // An unfinished loop may still be of several kinds.
  if (!reading.shape.empty() && text.find(';') != std::string::npos)
    text += signature({.shape = {reading.shape.back()}});
  return text;
}

/// A few words, each said several times.
bool looks_like_tag(const Field& field) {
  const std::set<std::string_view> words(field.seen.begin(), field.seen.end());
  return field.letter.empty() && words.size() > 1 && 3 * words.size() <= 2 * field.seen.size() &&
         std::ranges::none_of(words, is_numeric);
}

/// What the tokens of a walk show to be unlikely.
int oddity_of(const Shape& shape, const Outline& outline) {
  int cost = 0;
  for (const Place place : all_places(shape)) {
    const Field& field = field_at(shape, place);
    const auto numbers = std::ranges::count_if(field.seen, is_numeric);
    if (!field.is_text() && numbers > 0 && numbers < std::ssize(field.seen))
      cost += mixed_column_cost;
    if (field.seen.empty() && field.letter.empty()) cost += idle_loop_cost;
  }
  for (const Step& step : shape) {
    if (step.is_option() && std::ranges::count(outline.options, step.tag, &Step::tag) == 0)
      cost += learned_option_cost * (outline.options.empty() ? 1 : 3) +
              learned_field_cost * static_cast<int>(step.fields.size());
    if (step.is_line() && step.fields.size() > 1 && looks_like_tag(step.fields[0]))
      cost += unnoticed_tag_cost;
  }

  return cost;
}

/// "0110" is a string though nobody says so.
bool looks_like_text(const Field& field) {
  const auto is_bits = [](std::string_view token) {
    return token.find_first_not_of("01") == token.npos;
  };
  return std::ranges::any_of(field.seen, [&](std::string_view token) {
    const bool is_whole = token.find('.') == token.npos;
    const bool has_zero_first = token.size() > 1 && token[0] == '0' && is_whole;
    return !is_numeric(token) || has_zero_first || (is_whole && !parse_integer(token)) ||
           (field.letter.empty() && token.size() > 3 && std::ranges::all_of(field.seen, is_bits) &&
            std::ranges::count(token, '1') > 1);
  });
}

void settle_types(Shape& shape) {
  for (Step& step : shape) {
    for (Field& field : step.fields) {
      if (looks_like_text(field)) field.type = Field::Type::text;
      const auto has_point = [](std::string_view token) { return token.find('.') != token.npos; };
      if (!field.is_text() && std::ranges::any_of(field.seen, has_point))
        field.type = Field::Type::real;
    }
  }
}

/// Dijkstra's algorithm over unfinished shapes. A move is tried on the samples only when its turn
/// comes, which for most is never.
class Search {
 public:
  Search(const Outline& outline, const std::vector<Rows>& samples)
      : outline_(outline), samples_(samples) {
    for (const Rows& rows : samples) {
      for (const Row& row : rows) budget_ += walks_of_large_samples * (std::ssize(row) + 1);
    }
  }

  std::optional<Reading> run() {
    visit({});
    while (!queue_.empty() && std::ssize(expanded_) < max_expansions && budget_ > 0) {
      const auto entry = queue_.extract(queue_.begin());
      if (best_ && entry.key() >= best_->cost) break;
      const auto& [from, move] = entry.mapped();
      Reading reading{from->shape, move.next, from->cost + move.cost,
                      from->inventions + move.is_invented};
      reading.shape.insert(reading.shape.end(), move.steps.begin(), move.steps.end());
      visit(std::move(reading));
    }
    if (best_) settle_types(best_->shape);
    return best_;
  }

 private:
  void visit(Reading reading) {
    if (reading.shape.size() > max_steps || !visited_.insert(signature(reading)).second) return;
    budget_ -= 100;
    std::optional<Walk> walked = walk(reading.shape, samples_, budget_);
    if (!walked) return;
    const int oddity = oddity_of(walked->shape, outline_);
    const bool is_in_loop = !loops_around(reading.shape, std::ssize(reading.shape)).empty();
    const bool is_finished =
        !is_in_loop &&
        std::ranges::all_of(walked->frontiers, [](const Frontier& at) { return at.rest.empty(); });
    if (is_finished && reading.next.step == std::ssize(outline_.steps)) {
      reading.shape = std::move(walked->shape);
      reading.cost += oddity;
      if (!outline_.options.empty() && std::ranges::none_of(reading.shape, &Step::is_option))
        reading.cost += unused_options_cost;
      if (!best_ || reading.cost < best_->cost) best_ = std::move(reading);
      return;
    }
    // Nothing may follow a loop to the end of the input.
    if (!is_finished && has_ended(reading.shape)) return;
    const int arrivals = ++arrivals_[situation(reading, walked->frontiers)];
    if (arrivals > (is_in_loop ? max_arrivals_in_loop : max_arrivals)) return;
    const Reading& from = expanded_.emplace_back(std::move(reading));
    for (Move& move : moves_from(from, outline_, walked->frontiers)) {
      const int cost = from.cost + oddity + move.cost;
      queue_.emplace(cost, std::pair(&from, std::move(move)));
    }
  }

  static bool has_ended(const Shape& shape) {
    const auto endless =
        std::ranges::find_if(shape, [](const Step& step) { return step.opens() && !step.count; });
    return endless != shape.end() &&
           end_of_loop(shape, endless - shape.begin()) < std::ssize(shape);
  }

  const Outline& outline_;
  const std::vector<Rows>& samples_;
  std::int64_t budget_ = base_budget;
  std::deque<Reading> expanded_;
  std::multimap<int, std::pair<const Reading*, Move>> queue_;
  std::set<std::string> visited_;
  std::map<std::string, int> arrivals_;
  std::optional<Reading> best_;
};

}  // namespace

std::optional<Reading> find_shape(const Outline& outline, const std::vector<Rows>& samples) {
  return Search(outline, samples).run();
}

Shape shapeless(const std::vector<Rows>& samples) {
  const Step line = Step::line({{.name = "tokens", .is_list = true}});
  std::int64_t budget = std::numeric_limits<std::int64_t>::max();
  Shape shape = walk({Step::open(std::nullopt), line, Step::close()}, samples, budget)->shape;
  settle_types(shape);
  return shape;
}

}  // namespace lockstep::drafting
