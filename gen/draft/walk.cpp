#include "gen/draft/walk.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::size_t max_learned_options = 10;

/// The fields of a kind of query that only the samples show: single values, or a count and a list.
std::optional<std::vector<Field>> fields_of_rows(const std::vector<const Row*>& rows) {
  const std::size_t width = rows[0]->size();
  const auto all = [&](auto holds) { return std::ranges::all_of(rows, holds); };
  std::vector<Field> fields;
  if (width <= 7 && all([&](const Row* row) { return row->size() == width; })) {
    fields.resize(width - 1);
  } else if (all([](const Row* row) {
               return row->size() > 1 && parse_integer((*row)[1]) == std::ssize(*row) - 2;
             })) {
    fields = {{}, {.is_list = true, .length = Term::named("x_1")}};
  } else {
    return std::nullopt;
  }
  for (std::size_t each = 0; each < fields.size(); ++each)
    fields[each].name = fmt::format("x_{}", each + 1);
  return fields;
}

class Walker {
 public:
  Walker(Shape shape, std::int64_t& budget) : shape_(std::move(shape)), budget_(budget) {}

  std::optional<Walk> run(const std::vector<Rows>& samples) {
    std::vector<Frontier> frontiers;
    for (const Rows& sample : samples) {
      rest_ = sample;
      values_.clear();
      is_lost_ = false;
      if (!walk_steps(0, std::ssize(shape_))) return std::nullopt;
      if (!is_lost_) frontiers.push_back({rest_, values_});
    }
    if (!learn_options()) return std::nullopt;
    return Walk{std::move(frontiers), std::move(shape_)};
  }

 private:
  bool walk_steps(int first, int end) {
    for (int at = first; at < end; ++at) {
      if (--budget_ < 0) return false;
      if (shape_[at].opens()) {
        if (!walk_loop(at)) return false;
        at = end_of_loop(shape_, at);
      } else if (shape_[at].is_option()) {
        if (!walk_options(at)) return false;
      } else if (!walk_line(shape_[at].fields)) {
        return false;
      }
    }
    return true;
  }

  bool walk_loop(int open) {
    Step& loop = shape_[open];
    const int close = end_of_loop(shape_, open);
    const std::optional<Number> count = loop.count ? evaluate(*loop.count, values_) : 0;
    if (!count || !(*count >= 0 && *count <= rest_.size() + 1)) return false;
    const auto goes_on = [&](int round) {
      if (loop.count) return round < *count;
      return !rest_.empty() && fmt::format("{}", fmt::join(rest_[0], " ")) != loop.until;
    };
    const Number outer_round = values_[round_name];
    for (int round = 0; goes_on(round); ++round) {
      values_[round_name] = round;
      loop.most_rounds = std::max<std::size_t>(loop.most_rounds, round + 1);
      const std::size_t before = rest_.size();
      if (!walk_steps(open + 1, close)) return false;
      if (close == std::ssize(shape_)) return true;
      if (!loop.count && rest_.size() == before) return false;
    }
    values_[round_name] = outer_round;
    is_lost_ = close == std::ssize(shape_);
    if (loop.until.empty()) return true;
    if (rest_.empty()) return false;
    rest_ = rest_.subspan(1);
    return true;
  }

  /// Leaves `at` on the last option, which is the one without a tag.
  bool walk_options(int& at) {
    if (rest_.empty()) return false;
    const Row& row = take_row();
    bool is_known = false;
    for (; !shape_[at].tag.empty(); ++at) {
      if (shape_[at].tag != row[0]) continue;
      if (!fill(shape_[at].fields, std::span(row).subspan(1))) return false;
      is_known = true;
    }
    if (!is_known) strays_[at][row[0]].push_back(&row);
    const bool is_tag = !is_numeric(row[0]) || row[0].size() == 1;
    return is_known || (is_tag && strays_[at].size() <= max_learned_options);
  }

  bool walk_line(std::vector<Field>& fields) {
    if (fields.size() == 1 && is_empty(fields[0])) return true;
    return !rest_.empty() && fill(fields, take_row());
  }

  const Row& take_row() { return std::exchange(rest_, rest_.subspan(1))[0]; }
  /// A line of no values is blank, and so not among the rows.
  bool is_empty(const Field& field) const {
    return field.length && evaluate(*field.length, values_) == 0;
  }

  bool fill(std::vector<Field>& fields, std::span<const std::string_view> tokens) {
    budget_ -= std::ssize(tokens);
    for (Field& field : fields) {
      if (field.starts_line && !is_empty(field)) {
        if (!tokens.empty() || rest_.empty()) return false;
        tokens = take_row();
      }
      const std::optional<Number> count = field.length    ? evaluate(*field.length, values_)
                                          : field.is_list ? tokens.size()
                                                          : 1;
      if (!count || !(*count >= 0 && *count <= tokens.size())) return false;
      const auto own = tokens.first(static_cast<std::size_t>(*count));
      if (field.type == Field::Type::integer && !std::ranges::all_of(own, is_numeric)) return false;
      field.seen.insert(field.seen.end(), own.begin(), own.end());
      field.most_seen = std::max(field.most_seen, own.size());
      tokens = tokens.subspan(own.size());
      if (field.is_list || field.is_text()) continue;
      if (const std::optional<std::int64_t> value = parse_integer(own[0])) {
        values_[field.name] = static_cast<Number>(*value);
      } else {
        values_.erase(field.name);
      }
    }
    return tokens.empty();
  }

  bool learn_options() {
    for (auto at = std::ssize(shape_); at-- > 0;) {
      if (!shape_[at].is_option() || !shape_[at].tag.empty()) continue;
      Shape learned;
      for (const auto& [tag, rows] : strays_[at]) {
        std::optional<std::vector<Field>> fields = fields_of_rows(rows);
        if (!fields) return false;
        for (const Row* row : rows) fill(*fields, std::span(*row).subspan(1));
        learned.push_back({.kind = Step::Kind::option, .fields = *fields, .tag = std::string(tag)});
      }
      shape_.insert(shape_.erase(shape_.begin() + at), learned.begin(), learned.end());
    }
    return true;
  }

  Shape shape_;
  std::int64_t& budget_;
  std::span<const Row> rest_;
  Values values_;
  bool is_lost_ = false;
  /// By step and tag, the rows that no option knew.
  std::map<int, std::map<std::string_view, std::vector<const Row*>>> strays_;
};

}  // namespace

Rows rows_of(std::string_view plain) {
  Rows rows;
  for (const std::string_view line : split_lines(plain)) {
    Row row;
    for (const std::string_view part : split(line, '\t'))
      std::ranges::copy(split(part, ' '), std::back_inserter(row));
    if (!row.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

std::optional<Walk> walk(Shape shape, const std::vector<Rows>& samples, std::int64_t& budget) {
  return Walker(std::move(shape), budget).run(samples);
}

bool is_numeric(std::string_view token) {
  if (token.starts_with('-') || token.starts_with('+')) token.remove_prefix(1);
  return token.find_first_not_of("0123456789.") == token.npos &&
         std::ranges::count(token, '.') <= 1 && token.find_first_not_of('.') != token.npos;
}

}  // namespace lockstep::drafting
