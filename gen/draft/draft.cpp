#include "gen/draft/draft.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "gen/draft/examiner.hpp"
#include "gen/draft/leftovers.hpp"
#include "gen/draft/limits.hpp"
#include "gen/draft/render.hpp"
#include "gen/draft/search.hpp"
#include "gen/draft/topic.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::size_t max_claims = 400;

/// A field of digits is a string if the statement calls it one.
void find_strings(const Statement& statement, Shape& shape) {
  Claims unused;
  for (const Sentence& sentence : statement) {
    const std::optional<int> at = sentence.find("string|strings|consist*");
    if (!sentence.specifies() || !at || !sentence.has("is|are|consist*", 0, *at + 1)) continue;
    if (!sentence[0].is_name() && !sentence[1].is_name()) continue;
    const auto is_open = [](const Field& field) {
      return field.type == Field::Type::unknown || field.is_text();
    };
    for (const Place place : Topic{sentence, shape, unused}.subjects_before(*at, is_open)) {
      Field& field = shape[place.step].fields[place.field];
      const bool is_named =
          std::any_of(sentence.tokens.begin(), sentence.tokens.begin() + *at,
                      [&](const Token& token) { return token.text == field.letter; });
      if (is_named && !sentence.has("integers")) field.type = Field::Type::text;
    }
  }
}

/// True if it found one. Claims about it are then to be read again, as claims about its digits.
bool find_long_numbers(const Claims& claims, Shape& shape) {
  const auto has_only_digits = [](std::string_view token) {
    return token[0] != '0' && token.find_first_not_of("0123456789") == token.npos;
  };
  bool has_found = false;
  for (const Claim& claim : claims) {
    if (claim.kind != Claim::Kind::long_number) continue;
    Field& field = shape[claim.place.step].fields[claim.place.field];
    const Claim* upper = find_claim(claims, Claim::Kind::upper, claim.place);
    const bool is_small = upper && upper->source && field.is_numeric();
    if (field.is_list || is_small || !std::ranges::all_of(field.seen, has_only_digits)) continue;
    field.type = Field::Type::digits;
    has_found = true;
  }
  return has_found;
}

std::optional<Reading> best_reading(const std::vector<Outline>& outlines,
                                    const std::vector<Rows>& rows) {
  // A later outline must be clearly better.
  constexpr int margin = 15;
  std::optional<Reading> best;
  for (const Outline& outline : outlines) {
    if (best && best->cost <= margin) break;
    std::optional<Reading> reading = find_shape(outline, rows);
    if (reading && (!best || reading->cost + margin < best->cost)) best = std::move(reading);
  }
  return best;
}

/// Changes `source` to `both` if the statement's outline had to be mended.
std::optional<Shape> shape_from(Drafted::Source& source, const Statement& text,
                                const std::vector<Rows>& rows) {
  using enum Drafted::Source;
  if (source == nothing) return shapeless(rows);
  const std::optional<Reading> reading =
      best_reading(source == statement ? outlines_of(text) : std::vector<Outline>(1), rows);
  if (!reading) return std::nullopt;
  if (source == statement && reading->inventions > 0) source = both;
  return reading->shape;
}

}  // namespace

Drafted draft_format(const std::vector<std::string>& samples, const std::string& statement_text) {
  std::vector<std::string> plain;
  for (const std::string& sample : samples) plain.push_back(plain_text(sample));
  std::vector<Rows> rows;
  for (const std::string& sample : plain) rows.push_back(rows_of(sample));
  const Statement statement = read_statement(statement_text);

  Examiner examiner(plain, rows);
  for (Drafted::Source source :
       {Drafted::Source::statement, Drafted::Source::samples, Drafted::Source::nothing}) {
    std::optional<Shape> shape = shape_from(source, statement, rows);
    if (!shape) continue;
    find_strings(statement, *shape);
    name_anonymous_fields(*shape);
    Claims claims = claims_of(statement, *shape);
    if (find_long_numbers(claims, *shape)) claims = claims_of(statement, *shape);
    if (claims.size() > max_claims) claims.resize(max_claims);
    const std::optional<Claims> kept = examiner.sift(*shape, claims);
    if (!kept) continue;
    Drafted drafted{.format = render(*shape, *kept, rows),
                    .shape_from = source,
                    .limits = limits_in(statement)};
    note_leftovers(statement, claims, *kept, drafted);
    return drafted;
  }
  fail("no format can hold these samples:\n{}", examiner.last_error());
}

}  // namespace lockstep::drafting
