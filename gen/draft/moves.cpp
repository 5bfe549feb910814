#include "gen/draft/moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lockstep::drafting {
namespace {

namespace cost {
constexpr int skipped_line = 25;
constexpr int skipped_bracket = 12;
constexpr int dropped_field = 8;
constexpr int recast = 6;  // A list for a string, one line for two, and the like.
constexpr int line = 14;
constexpr int value = 5;
constexpr int list = 8;
constexpr int fixed_list = 28;
constexpr int free_list = 110;
constexpr int loop = 12;
constexpr int block = 20;
constexpr int early_close = 3;
constexpr int learned_options = 18;
constexpr int distant_count = 25;
constexpr int until_line = 25;
constexpr int until_end = 50;
}  // namespace cost

constexpr std::size_t max_loop_depth = 3;
constexpr std::string_view reserved_words =
    "repeat|case|let|then|where|require|as|until|and|or|not|tree|graph|list|string|real|"
    "permutation|parents|min|max|abs|len|sum|distinct";

struct Count {
  Term term;
  int cost = 0;
};

/// Each with its cost.
using Lines = std::vector<std::pair<Step, int>>;

/// Adds a line, with names that no other field has. False if one of its lengths has no value there.
bool add_line(Shape& shape, Step step) {
  const std::vector<Field> fields = std::exchange(step.fields, {});
  shape.push_back(std::move(step));
  const int at = static_cast<int>(shape.size()) - 1;
  std::set<std::string> taken;
  for (const Step& other : shape) {
    if (other.is_option() && shape[at].is_option()) continue;
    for (const Field& field : other.fields) taken.insert(field.name);
  }
  const auto is_taken = [&](const std::string& name) {
    return !taken.insert(name).second || Token{.key = name}.is(reserved_words);
  };
  for (Field field : fields) {
    const Place place{at, static_cast<int>(shape[at].fields.size())};
    if (field.length) {
      field.length = bound_at(*field.length, shape, place);
      if (!field.length) return false;
    }
    if (field.characters) field.characters = bound_at(*field.characters, shape, place);
    std::string stem = field.letter + field.index;
    std::erase_if(stem, [](unsigned char c) { return !std::isalnum(c); });
    field.name = stem;
    for (int number = 0; field.name.empty() || is_taken(field.name); ++number) {
      field.name =
          stem.empty() ? fmt::format("x_{}", number + 1) : fmt::format("{}_{}", stem, number + 2);
    }
    shape[at].fields.push_back(std::move(field));
  }
  return true;
}

class Mover {
 public:
  Mover(const Reading& reading, const Outline& outline, const std::vector<Frontier>& frontiers)
      : shape_(reading.shape),
        next_(reading.next),
        outline_(outline),
        frontiers_(frontiers),
        loops_(loops_around(shape_, std::ssize(shape_))) {}

  std::vector<Move> run() {
    if (const Step* step = planned()) follow(*step);
    if (!loops_.empty() && !shape_.back().opens())
      add({Step::close()}, next_, planned() ? cost::early_close : 0, false);
    if (std::ranges::all_of(frontiers_, [](const Frontier& at) { return at.rest.empty(); }))
      return std::move(moves_);
    const auto lines = fitting_lines({});
    invent_lines(lines);
    add_options();
    if (loops_.size() < max_loop_depth) invent_loops(lines);
    if (loops_.empty() && shape_.size() <= (outline_.has_uncounted_tests ? 2 : 1))
      invent_endless_loops();
    return std::move(moves_);
  }

 private:
  const Step* planned(int ahead = 0) const {
    const int at = next_.step + ahead;
    return at < std::ssize(outline_.steps) ? &outline_.steps[at] : nullptr;
  }
  Place after(int steps = 1) const { return {next_.step + steps, 0}; }
  Place end() const { return {static_cast<int>(shape_.size()), 0}; }
  std::vector<Field> planned_fields() const {
    if (!planned()) return {};
    return {planned()->fields.begin() + next_.field, planned()->fields.end()};
  }
  void add(Shape steps, Place next, int cost, bool is_invented) {
    moves_.push_back({std::move(steps), next, cost, is_invented});
  }
  /// Adds steps that are in the statement's names.
  void add_stated(const Shape& steps, Place next, int cost) {
    Shape whole = shape_;
    for (Step step : steps) {
      if (step.count) step.count = bound_at(*step.count, whole, end());
      if ((step.opens() && !step.count) || !add_line(whole, step)) return;
    }
    add({whole.begin() + std::ssize(shape_), whole.end()}, next, cost, false);
  }

  void follow(const Step& step) {
    if (step.is_line()) return follow_line();
    add({}, after(), cost::skipped_bracket, false);
    if (step.opens() && step.count) add_stated({step}, after(), 0);
    if (step.closes() && !loops_.empty() && !shape_.back().opens()) add({step}, after(), 0, false);
  }

  void follow_line() {
    const std::vector<Field> fields = planned_fields();
    int dropped = 0;
    for (auto kept = std::ssize(fields); kept > 0; --kept) {
      const std::vector<Field> front(fields.begin(), fields.begin() + kept);
      add_with_recasts(front, after(), dropped);
      if (kept < std::ssize(fields))
        add_with_recasts(front, {next_.step, next_.field + static_cast<int>(kept)}, cost::recast);
      dropped += fields[kept - 1].is_doubtful ? 1 : cost::dropped_field;
    }
    add({}, after(), fields[0].is_doubtful ? 2 : cost::skipped_line, false);
    if (planned(1) && planned(1)->is_line()) {
      std::vector<Field> both = fields;
      both.insert(both.end(), planned(1)->fields.begin(), planned(1)->fields.end());
      add_stated({Step::line(both)}, after(2), cost::recast);
    }
  }

  /// The line, and what else its last field may be: c_1 c_2 … c_W is often one string.
  void add_with_recasts(std::vector<Field> fields, Place next, int cost) {
    Field& last = fields.back();
    if (!last.is_list || last.length) add_stated({Step::line(fields)}, next, cost);
    if (!last.length && !last.characters) return;
    std::swap(last.length, last.characters);
    last.is_list = !last.is_list;
    const Field::Type type = std::exchange(last.type, Field::Type::text);
    if (type != Field::Type::integer) add_stated({Step::line(fields)}, next, cost + cost::recast);
    if (last.is_list || fields.size() > 1) return;
    const Step loop = Step::open(std::exchange(last.characters, std::nullopt));
    last.type = type;
    add_stated({loop, Step::line(fields), Step::close()}, next, cost + cost::recast);
  }

  /// What may count a list or a loop at the end of `shape`.
  static std::vector<Count> counts_in(const Shape& shape) {
    std::vector<Count> counts;
    const auto is_used = [&](const Term& name) {
      return std::ranges::any_of(shape, [&](const Step& step) {
        return step.count == name || std::ranges::count(step.fields, name, &Field::length) > 0;
      });
    };
    Places places = visible_from(shape, {static_cast<int>(shape.size()), 0});
    if (places.size() > 8) places.erase(places.begin() + 3, places.end() - 5);
    const std::vector<int> loops = loops_around(shape, std::ssize(shape));
    const bool is_in_loop = !loops.empty();
    const Term round = Term::named(round_name);
    for (const Place place : places) {
      if (field_at(shape, place).is_list) continue;
      const Term n = Term::named(field_at(shape, place).name);
      // The number of tests counts nothing within a test.
      if (is_in_loop && shape[loops[0]].count == n && std::ssize(shape) > loops[0] + 1) continue;
      counts.insert(counts.end(), {{n, is_used(n) ? 1 : 0}, {n.plus(-1), 8}, {n.plus(1), 12}});
      counts.push_back({Term::binary(Term::Op::multiply, Term::number(2), n), 12});
      if (!is_in_loop) continue;
      counts.push_back({Term::binary(Term::Op::subtract, n, round), 16});
      counts.push_back({Term::binary(Term::Op::subtract, n, round).plus(-1), 16});
    }
    if (is_in_loop) counts.push_back({round.plus(1), 14});
    return counts;
  }

  /// The lines that fit each sample's next row: single values, then perhaps a list. They take
  /// their names from `named`.
  Lines fitting_lines(std::vector<Field> named) const {
    Lines lines;
    std::vector<std::size_t> widths;
    for (const Frontier& at : frontiers_) {
      if (!at.rest.empty()) widths.push_back(at.rest[0].size());
    }
    const auto [least, most] = std::ranges::minmax(widths);
    for (Field& field : named)
      field = {.letter = field.letter, .index = field.index, .offset = field.offset};
    const auto shape_with = [&](std::size_t count) {
      std::vector<Field> fields = named;
      fields.resize(count);
      Shape whole = shape_;
      add_line(whole, Step::line(fields));
      return whole;
    };
    if (least == most && most <= 8)
      lines.emplace_back(shape_with(most).back(), cost::value * static_cast<int>(most));
    for (std::size_t values = 0; values <= std::min<std::size_t>(least, 3); ++values) {
      Step line = shape_with(values + 1).back();
      line.fields.back().is_list = true;
      std::vector<Count> counts = counts_in(shape_with(values));
      if (values == 0 && least == most && most > 3)
        counts.push_back({Term::number(most), cost::fixed_list});
      if (values == 0) lines.emplace_back(line, cost::free_list);
      for (const Count& count : counts) {
        line.fields.back().length = count.term;
        const bool is_adjacent =
            values == 0 || count.term == Term::named(line.fields[values - 1].name);
        const int front =
            cost::value * static_cast<int>(values) + cost::distant_count * !is_adjacent;
        if (may_have_width(count.term, values))
          lines.emplace_back(line, front + cost::list + count.cost);
      }
    }
    return lines;
  }

  /// A quick test, which spares most walks. A count on the line itself is not known yet.
  bool may_have_width(const Term& length, std::size_t values) const {
    return std::ranges::all_of(frontiers_, [&](const Frontier& at) {
      const std::optional<Number> count = evaluate(length, at.values);
      if (!count) return values > 0;
      return at.rest.empty() || *count == 0 || *count + values == at.rest[0].size();
    });
  }

  void invent_lines(const Lines& lines) {
    for (const auto& [line, cost] : lines) add({line}, next_, cost::line + cost, true);
    if (!planned() || !planned()->is_line()) return;
    for (const auto& [line, cost] : fitting_lines(planned_fields()))
      add({line}, after(), cost::recast + cost, true);
  }

  void add_options() {
    if (loops_.empty() || !shape_.back().opens()) return;
    const Step others{.kind = Step::Kind::option};
    const bool may_replace = planned() && planned()->is_line();
    add({others}, next_, cost::learned_options, true);
    if (may_replace) add({others}, after(), cost::learned_options, true);
    if (outline_.options.empty()) return;
    Shape options = outline_.options;
    options.push_back(others);
    add_stated(options, next_, 1);
    if (may_replace) add_stated(options, after(), 2);
  }

  /// Whether each sample has rows enough, and one at least shows the loop's body.
  bool may_go_round(const Term& count) const {
    bool is_entered = false;
    for (const Frontier& at : frontiers_) {
      const Number rounds = evaluate(count, at.values).value_or(-1);
      if (rounds < 0 || rounds > at.rest.size()) return false;
      is_entered |= rounds > 0;
    }
    return is_entered;
  }

  /// A loop of one line is tried whole, which finds a wrong one at once. Longer ones are only
  /// counted by a field of the line before.
  void invent_loops(const Lines& lines) {
    const bool may_replace = planned() && planned()->opens();
    for (const Count& count : counts_in(shape_)) {
      if (count.term.mentions(round_name) || !may_go_round(count.term)) continue;
      const Step open = Step::open(count.term);
      const int cost = cost::loop + count.cost;
      for (const auto& [line, line_cost] : lines)
        add({open, line, Step::close()}, next_, cost + cost::line + line_cost, true);
      if (may_replace) add({open}, after(), cost, true);
      if (planned() || !outline_.options.empty()) add({open}, next_, cost, true);
      if (!count.term.is_name()) continue;
      add({open, {.kind = Step::Kind::option}, Step::close()}, next_, cost + cost::learned_options,
          true);
      if (std::ranges::count(shape_.back().fields, count.term.name, &Field::name) > 0)
        add({open}, next_, cost::block * static_cast<int>(2 * loops_.size() + 1) + count.cost,
            true);
    }
  }

  void invent_endless_loops() {
    const bool is_stated = outline_.has_uncounted_tests;
    Step loop = Step::open(std::nullopt);
    const int header = (is_stated ? cost::recast : cost::block) * static_cast<int>(shape_.size());
    add({loop}, next_, header + (is_stated ? 4 : cost::until_end), !is_stated);
    if (frontiers_[0].rest.empty()) return;
    const Row& last = frontiers_[0].rest.back();
    loop.until = fmt::format("{}", fmt::join(last, " "));
    const bool is_usual = loop.until.find_first_not_of("0. ") == std::string::npos ||
                          loop.until.find_first_not_of("-1 ") == std::string::npos ||
                          (last.size() == 1 && !is_numeric(last[0]) &&
                           (outline_.ending.find(loop.until) != std::string::npos ||
                            Token{.key = lower_case(loop.until)}.is("end|stop|quit|eof|#|*")));
    if (is_usual && loop.until.find_first_of("\"\\") == std::string::npos && last[0] != "1")
      add({loop}, next_,
          header + (is_stated ? 1 + cost::loop * outline_.ends_with_file : cost::until_line),
          !is_stated);
  }

  const Shape& shape_;
  Place next_;
  const Outline& outline_;
  const std::vector<Frontier>& frontiers_;
  std::vector<int> loops_;
  std::vector<Move> moves_;
};

}  // namespace

std::vector<Move> moves_from(const Reading& reading, const Outline& outline,
                             const std::vector<Frontier>& frontiers) {
  return Mover(reading, outline, frontiers).run();
}

}  // namespace lockstep::drafting
