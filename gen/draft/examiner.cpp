#include "gen/draft/examiner.hpp"

#include "base/error.hpp"
#include "gen/constructs/grammar.hpp"
#include "gen/draft/render.hpp"
#include "gen/recipe/generate.hpp"

namespace lockstep::drafting {
namespace {

bool can_generate(const gen::Format& format) {
  for (const gen::Value size : {5, 12, 40, 2}) {
    gen::Recipe recipe;
    for (const gen::Symbol* symbol : format.sizes()) recipe.sizes[symbol->full_name] = size;
    if (gen::complete(format, {}, recipe, size)) return true;
  }
  return false;
}

}  // namespace

std::optional<Claims> Examiner::sift(const Shape& shape, const Claims& claims) {
  // Generating costs more, and half-bounded drafts may fail at it, so it is first left to the end.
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

bool Examiner::passes(const std::string& text, bool must_generate) {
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

}  // namespace lockstep::drafting
