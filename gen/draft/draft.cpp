#include "gen/draft/draft.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "gen/constructs/grammar.hpp"
#include "gen/draft/limits.hpp"
#include "gen/draft/render.hpp"
#include "gen/draft/search.hpp"
#include "gen/recipe/generate.hpp"

namespace lockstep::drafting {
namespace {

constexpr std::size_t max_claims = 400;

bool can_generate(const gen::Format& format) {
  for (const gen::Value size : {5, 12, 40, 2}) {
    gen::Recipe recipe;
    for (const gen::Symbol* symbol : format.sizes()) recipe.sizes[symbol->full_name] = size;
    if (gen::complete(format, {}, recipe, size)) return true;
  }
  return false;
}

/// Tries drafts with the format's own parser, reader and generator.
class Examiner {
 public:
  Examiner(const std::vector<std::string>& samples, const std::vector<Rows>& rows)
      : samples_(samples), rows_(rows) {}

  /// Each of `claims` that holds together with the earlier ones. Nothing if even the bare shape
  /// fails.
  std::optional<Claims> sift(const Shape& shape, const Claims& claims) {
    // Generating costs more, and half-bounded drafts may fail at it, so it is first left to the
    // end.
    for (const bool always_generates : {false, true}) {
      if (!passes(render(shape, {}, rows_), always_generates)) return std::nullopt;
      Claims kept;
      for (const Claim& claim : claims) {
        if (claim.kind == Claim::Kind::inexpressible) continue;
        kept.push_back(claim);
        if (!passes(render(shape, kept, rows_), always_generates)) kept.pop_back();
      }
      if (passes(render(shape, kept, rows_), true)) return kept;
    }
    return std::nullopt;
  }

  const std::string& last_error() const { return last_error_; }

 private:
  bool passes(const std::string& text, bool must_generate) {
    const auto [known, is_new] = verdicts_.try_emplace({text, must_generate}, false);
    if (!is_new) return known->second;
    try {
      const gen::Format format = gen::parse_format(text);
      for (const std::string& sample : samples_) gen::read(format, sample, "a sample");
      known->second = !must_generate || can_generate(format);
    } catch (const Error& error) {
      last_error_ = error.what();
    }
    return known->second;
  }

  const std::vector<std::string>& samples_;
  const std::vector<Rows>& rows_;
  std::map<std::pair<std::string, bool>, bool> verdicts_;
  std::string last_error_;
};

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

/// Whether a sentence restricts the input in a way that a draft should reflect.
bool restricts(const Sentence& sentence) {
  const bool has_relation = std::ranges::any_of(sentence.tokens, &Token::is_relation);
  if (sentence.section == Section::input)
    return (has_relation && !sentence.has("ends|terminat*")) ||
           sentence.has(
               "guarantee*|assume|distinct|at most|at least|no two|no three|exactly one|exceed*");
  const bool is_about_types = sentence.has("integer*") && !has_relation &&
                              std::ranges::none_of(sentence.tokens, &Token::is_number);
  return sentence.section == Section::constraints && sentence.size() > 2 && !is_about_types;
}

bool has_effect(const Claim& claim, const Claims& kept) {
  if (claim.kind == Claim::Kind::graph && claim.text.empty()) return false;
  return std::ranges::none_of(kept, [&](const Claim& other) {
    return other.place == claim.place && other.kind == claim.kind &&
           other.footing > claim.footing && other.term != claim.term;
  });
}

void note_leftovers(const Statement& statement, const Claims& all, const Claims& kept,
                    Drafted& drafted) {
  for (const Sentence& sentence : statement) {
    const auto count_in = [&](const Claims& claims) {
      return std::ranges::count_if(claims, [&](const Claim& claim) {
        return claim.source == &sentence && claim.footing == Claim::Footing::stated;
      });
    };
    const bool is_used = std::ranges::any_of(kept, [&](const Claim& claim) {
      return claim.source == &sentence && has_effect(claim, kept);
    });
    if (sentence.specifies() && count_in(kept) < count_in(all)) {
      drafted.contradicted.push_back(sentence.text);
    } else if (!is_used && restricts(sentence)) {
      drafted.unused.push_back(sentence.text);
    }
  }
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
